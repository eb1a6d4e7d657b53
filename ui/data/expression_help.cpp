#include "ui/data/expression_help.h"

#include <QtWidgets>

#include "core/prepare/expression.h"
#include "core/prepare/expressions/hints.h"
#include "ui/common/text.h"
#include "ui/common/theme.h"
#include "ui/data/expression_completer.h"

namespace assay::ui {
namespace {

class HelpWords {
  Q_DECLARE_TR_FUNCTIONS(ExpressionHelp)
};

QPushButton* menu_button(const QString& text) {
  auto* button = new QPushButton(text);
  button->setAutoDefault(false);
  button->setMinimumWidth(160);
  button->setMenu(new QMenu(button));
  return button;
}

QPushButton* function_inserter(QLineEdit* expression) {
  QPushButton* button = menu_button(HelpWords::tr("Insert a function"));
  for (const expressions::Topic& topic : expressions::topics()) {
    QMenu* menu = button->menu()->addMenu(qt(topic.title));
    menu->setToolTipsVisible(true);
    for (const expressions::Function& function : topic.functions) {
      QAction* action = menu->addAction(qt(function.usage), expression, [expression, &function] {
        expression->setFocus();
        expression->insert(qt(function.name()) + "(" + expression->selectedText() + ")");
        expression->cursorBackward(false);
      });
      action->setToolTip(tooltip_text(qt(function.help)));
    }
  }
  return button;
}

/// Explains the function in whose brackets the cursor stands.
QLabel* hint_line(QLineEdit* expression) {
  QLabel* hint = plain_label();
  hint->setObjectName("hint");
  hint->setAlignment(Qt::AlignTop);
  hint->setMinimumHeight(3 * hint->fontMetrics().lineSpacing());  // so that what is below stays put
  const auto explain = [expression, hint] {
    const std::string before = expression->text().left(expression->cursorPosition()).toStdString();
    const expressions::Function* function = expressions::function_being_typed(before);
    hint->setText(function ? qt(function->usage) + "\n" + qt(function->help)
                           : HelpWords::tr("Start typing the name of a column or a function. Text and dates go in "
                                           "'single quotes', and a name with spaces in \"double quotes\"."));
  };
  QObject::connect(expression, &QLineEdit::cursorPositionChanged, hint, explain);
  QObject::connect(expression, &QLineEdit::textChanged, hint, explain);
  explain();
  return hint;
}

QPushButton* column_inserter(QLineEdit* expression, std::function<Names()> column_names) {
  QPushButton* button = menu_button(HelpWords::tr("Insert a column"));
  QMenu* menu = button->menu();
  menu->setStyleSheet("QMenu { menu-scrollable: 1; }");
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
  add(HelpWords::tr("Numbers"), "a + b     a - b     a * b     a / b     round(x, 2)");
  add(HelpWords::tr("Tests"),
      "a = b     a <> b     a >= b     AND     OR     NOT\nx IN ('UK', 'IE')     contains(x, 'sale')     isblank(x)");
  add(HelpWords::tr("Choices"), "if(x > 50, 'high', 'low')     coalesce(x, 0)");
  add(HelpWords::tr("Text"), "a || b     left(x, 3)     upper(x)");
  add(HelpWords::tr("Dates"),
      "x >= '2024-03-01'     x + 30     days(end, start)\nyear(x)     weekday(x)     strftime('%b %Y', x)");
  return layout;
}

}  // namespace

QWidget* expression_help(QLineEdit* expression, std::function<Names()> column_names) {
  auto* help = new QWidget;
  auto* layout = new QVBoxLayout(help);
  layout->setContentsMargins({});
  layout->setSpacing(10);
  QLabel* hint = hint_line(expression);
  new ExpressionCompleter(expression, hint, column_names);
  auto* buttons = new QHBoxLayout;
  buttons->addWidget(column_inserter(expression, std::move(column_names)));
  buttons->addWidget(function_inserter(expression));
  buttons->addStretch(1);
  layout->addWidget(hint);
  layout->addLayout(buttons);
  layout->addLayout(examples());
  return help;
}

bool is_expression_unfinished(const QLineEdit& expression) {
  return expression.findChild<ExpressionCompleter*>()->popup()->isVisible() ||
         expressions::is_unfinished(expression.text().toStdString());
}

}  // namespace assay::ui
