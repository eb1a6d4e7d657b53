#include "ui/data/expression_help.h"

#include <QtWidgets>

#include "core/prepare/expression.h"
#include "ui/common/text.h"
#include "ui/common/theme.h"

namespace assay::ui {
namespace {

class HelpWords {
  Q_DECLARE_TR_FUNCTIONS(ExpressionHelp)
};

QPushButton* column_inserter(QLineEdit* expression, std::function<Names()> column_names) {
  auto* button = new QPushButton(HelpWords::tr("Insert a column"));
  button->setAutoDefault(false);
  button->setMinimumWidth(150);
  auto* menu = new QMenu(button);
  menu->setStyleSheet("QMenu { menu-scrollable: 1; }");
  button->setMenu(menu);
  QObject::connect(menu, &QMenu::aboutToShow, expression, [menu, expression, column_names = std::move(column_names)] {
    menu->clear();
    for (const std::string& name : column_names()) {
      menu->addAction(button_text(qt(name)), expression, [expression, name] {
        expression->setFocus();
        expression->insert(qt(name_in_expression(name)));
      });
    }
  });
  return button;
}

QLayout* examples() {
  auto* layout = new QFormLayout;
  layout->setHorizontalSpacing(14);
  layout->setVerticalSpacing(8);
  const auto add = [&](const QString& topic, const QString& code) {
    layout->addRow(with_role(new QLabel(topic), "muted"), plain_label(code));
  };
  add(HelpWords::tr("Numbers"),
      "a + b     a - b     a * b     a / b\nround(x, 2)     abs(x)     sqrt(x)     ln(x)     max(a, b)");
  add(HelpWords::tr("Tests"),
      "a = b     a <> b     a >= b     AND     OR     NOT\nx IN ('UK', 'IE')     x LIKE 'A%'     x IS NULL");
  add(HelpWords::tr("Choices"), "iif(test, yes, no)     coalesce(x, 0)");
  add(HelpWords::tr("Text"), "a || b     substr(x, 1, 3)     upper(x)     replace(x, 'a', 'b')");
  add(HelpWords::tr("Dates"), "strftime('%Y-%m', x)     date(x, '+30 days')");
  return layout;
}

}  // namespace

QWidget* expression_help(QLineEdit* expression, std::function<Names()> column_names) {
  auto* help = new QWidget;
  auto* layout = new QVBoxLayout(help);
  layout->setContentsMargins({});
  layout->setSpacing(10);
  layout->addWidget(column_inserter(expression, std::move(column_names)), 0, Qt::AlignLeft);
  layout->addWidget(with_role(
      plain_label(HelpWords::tr("Text goes in 'single quotes', and a name with spaces in \"double quotes\".")),
      "muted"));
  layout->addLayout(examples());
  return help;
}

}  // namespace assay::ui
