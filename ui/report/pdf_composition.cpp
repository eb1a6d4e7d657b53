#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>

#include "ui/report/composition.h"
#include "ui/report/pages.h"

namespace assay::ui {
namespace {

class PdfComposition : public Composition {
 public:
  explicit PdfComposition(Outline outline) : outline_(std::move(outline)), writer_(&buffer_) {
    const Pages pages(outline_);
    for (std::size_t page = 0; page < pages.count(); ++page) {
      if (page > 0) steps_.emplace_back([this](QPainter& /*painter*/) { writer_.newPage(); });
      std::ranges::move(pages.paintings(page), std::back_inserter(steps_));
    }
    buffer_.open(QIODevice::WriteOnly);
    writer_.setTitle(outline_.title);
    writer_.setCreator("Assay");
    writer_.setResolution(Pages::resolution);
    writer_.setPageSize(Pages::paper());
    writer_.setPageMargins({});
    painter_.begin(&writer_);
  }

  std::size_t steps() const override { return steps_.size(); }
  void take_step(std::size_t step) override { steps_[step](painter_); }

  Saving finish() override {
    painter_.end();
    return saving_of(buffer_.data());
  }

 private:
  Outline outline_;
  QBuffer buffer_;
  QPdfWriter writer_;
  QPainter painter_;
  std::vector<Painting> steps_;
};

}  // namespace

std::unique_ptr<Composition> pdf_composition(Outline outline) {
  return std::make_unique<PdfComposition>(std::move(outline));
}

}  // namespace assay::ui
