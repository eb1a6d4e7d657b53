#include "core/attribution/findings/dispute.h"

namespace assay::attribution {

Dispute dispute_over(const ViewModel& view_model, std::size_t channel) {
  Dispute dispute;
  for (const ModelCredit* model : view_model.credible_models()) {
    const double share = view_model.share(*model, channel).value;
    if (is_blank(share)) continue;
    if (is_blank(dispute.least) || share < dispute.least) {
      dispute.least_by = model->model;
      dispute.least = share;
    }
    if (is_blank(dispute.most) || share > dispute.most) {
      dispute.most_by = model->model;
      dispute.most = share;
    }
  }
  return dispute;
}

}  // namespace assay::attribution
