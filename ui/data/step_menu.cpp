#include "ui/data/step_menu.h"

#include <QtWidgets>

#include "core/prepare/step_kind.h"
#include "ui/common/text.h"

namespace assay::ui {

void fill_with_steps(QMenu* menu, const std::function<void(const std::string& kind)>& chosen) {
  for (const std::vector<StepKind>& group : step_kind_groups()) {
    QMenu* topic = menu->addMenu(qt(group.front().topic));
    topic->setToolTipsVisible(true);
    for (const StepKind& kind : group) {
      QAction* action = topic->addAction(qt(kind.title) + "…", menu, [chosen, key = kind.key] { chosen(key); });
      action->setObjectName(qt(kind.key));
      action->setToolTip(tooltip_text(qt(kind.help)));
    }
  }
}

}  // namespace assay::ui
