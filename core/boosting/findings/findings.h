#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "core/boosting/deciding/profiler.h"
#include "core/boosting/findings/view_model.h"

namespace assay::boosting {

/// What the findings of one outcome last held, so that a drag works out only the tab that it changes. Safe on any
/// thread.
class FindingsCache {
 public:
  /// `reads` are the settings of the view that `make` depends on.
  Section section(const std::string& name, const Table& table, const Values& reads,
                  const std::function<Section()>& make);

  std::shared_ptr<const Profiler> profiler(const ViewModel& view_model);

 private:
  void keep_only(const Table& table);

  std::mutex mutex_;
  Table table_;
  std::map<std::string, std::pair<Values, Section>> sections_;
  std::shared_ptr<const Profiler> profiler_;
};

Findings make_findings(const Outcome& outcome, const Table& table, const Values& view, FindingsCache& cache);

}  // namespace assay::boosting
