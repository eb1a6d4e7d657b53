#include <QBuffer>
#include <QCoreApplication>
#include <QFile>

#include "ui/charts/painting/plot_text.h"
#include "ui/charts/picture.h"
#include "ui/common/text.h"
#include "ui/report/composition.h"

namespace assay::ui {
namespace {

/// Within the cards of page.html.
constexpr int wide_plot = 926;
constexpr int half_plot = 438;

/// `text` is plain. `attributes` is markup of our own.
QString element(const QString& tag, const QString& attributes, const QString& text) {
  return "<" + tag + (attributes.isEmpty() ? "" : " ") + attributes + ">" + text.toHtmlEscaped() + "</" + tag + ">";
}

QString text_html(const TextBlock& words, std::size_t block) {
  const QString anchor = QString(R"(id="part-%1")").arg(block);
  switch (words.role) {
    case TextRole::Chapter:
      return element("h2", R"(class="chapter" )" + anchor, words.text);
    case TextRole::Section:
      return element("h3", anchor, words.text);
    case TextRole::Caption:
      return element("h4", {}, words.text);
    case TextRole::Bullet:
      return element("li", {}, words.text);
    case TextRole::Answer:
      return element("p", R"(class="answer")", words.text);
    case TextRole::Aside:
      return element("p", R"(class="aside")", words.text);
    case TextRole::Comment:
      return element("p", R"(class="comment")", words.text);
    case TextRole::Warning:
      return element("p", R"(class="warning")", words.text);
    case TextRole::Body:
      break;
  }
  return element("p", {}, words.text);
}

QString key_figures_html(const KeyFigures& keys) {
  QString html = R"(<div class="keys">)";
  for (const KeyFigure& key : keys.figures) {
    html += R"(<div title=")" + qt(key.help).toHtmlEscaped() + R"(">)" + element("span", {}, qt(key.label)) +
            element("strong", {}, qt(value_in_words(key.estimate, key.style))) +
            element("span", {}, qt(interval_in_words(key.estimate, key.style))) + "</div>";
  }
  return html + "</div>";
}

QString title_and_caption_html(const QString& title, const QString& caption) {
  return (title.isEmpty() ? "" : element("h4", {}, title)) +
         (caption.isEmpty() ? "" : element("p", R"(class="aside")", caption));
}

QString table_html(const TextTable& table) {
  const auto cell_html = [&](const QString& tag, const TableCell& cell, std::size_t column) {
    QStringList attributes;
    if (table.numeric[column]) attributes.append(R"(class="number")");
    const QString style =
        (cell.fill.isValid() ? "background:" + cell.fill.name() + ";" : "") + (cell.is_total ? "font-weight:600" : "");
    if (!style.isEmpty()) attributes.append(R"(style=")" + style + '"');
    return element(tag, attributes.join(' '), cell.text);
  };
  QString html = title_and_caption_html(table.title, table.caption) + R"(<div class="table">)";
  html += table.headings.isEmpty() ? R"(<table class="facts">)" : "<table><thead><tr>";
  for (std::size_t column = 0; const QString& heading : table.headings) html += cell_html("th", {heading}, column++);
  if (!table.headings.isEmpty()) html += "</tr></thead>\n";
  for (const std::vector<TableCell>& row : table.rows) {
    html += "<tr>";
    for (std::size_t column = 0; column < row.size(); ++column) html += cell_html("td", row[column], column);
    html += "</tr>\n";
  }
  return html + "</table></div>";
}

QString figure_html(const FigureRow& row, std::size_t index) {
  const int width = row.figures.size() == 1 ? wide_plot : half_plot;
  const ShownFigure& shown = row.figures[index];
  const QSize size(width, row.plot_height(shown, width));
  QString html = "<figure><figcaption>" + title_and_caption_html(shown.title, shown.caption) + "</figcaption>" +
                 picture_svg({.figure = *shown.figure, .look = shown.look, .size = size, .titled = false}) +
                 "</figure>";
  if (index == 0) html.prepend(R"(<div class="plots">)");
  if (index + 1 == row.figures.size()) html += "</div>";
  return html;
}

QString cover_html(const Outline& outline) {
  QString html;
  if (QBuffer logo; outline.logo.save(&logo, "PNG")) {
    html = R"(<img class="logo" alt="Logo" src="data:image/png;base64,)" + QString::fromLatin1(logo.data().toBase64()) +
           R"(">)";
  }
  return html + element("h1", {}, outline.title) + element("p", R"(class="byline")", outline.byline) +
         element("p", R"(class="aside")", outline.data);
}

class HtmlComposition : public Composition {
 public:
  explicit HtmlComposition(Outline outline) : outline_(std::move(outline)), body_(cover_html(outline_)) {
    for (std::size_t block = 0; block < outline_.blocks.size(); ++block) {
      const auto* row = std::get_if<FigureRow>(&outline_.blocks[block]);
      if (row && row->is_filler) continue;
      for (std::size_t part = 0; part < (row ? row->figures.size() : 1); ++part) steps_.emplace_back(block, part);
    }
  }

  std::size_t steps() const override { return steps_.size(); }

  void take_step(std::size_t step) override {
    const auto [index, part] = steps_[step];
    const Block& block = outline_.blocks[index];
    if (is_bullet(index) && !is_bullet(index - 1)) body_ += "<ul>";
    if (const auto* words = std::get_if<TextBlock>(&block); words && !words->text.isEmpty())
      body_ += text_html(*words, index);
    if (const auto* keys = std::get_if<KeyFigures>(&block)) body_ += key_figures_html(*keys);
    if (const auto* table = std::get_if<TextTable>(&block)) body_ += table_html(*table);
    if (const auto* row = std::get_if<FigureRow>(&block)) body_ += figure_html(*row, part);
    if (is_bullet(index) && !is_bullet(index + 1)) body_ += "</ul>";
    body_ += '\n';
  }

  Saving finish() override {
    QFile page(":/report/page.html");
    const QString shell = page.open(QFile::ReadOnly) ? QString::fromUtf8(page.readAll()) : QString();
    // In one pass, so that nothing in the user's text is taken for a place to fill.
    return saving_of(shell
                         .arg(outline_.title.toHtmlEscaped(), QCoreApplication::translate("Report", "Contents"),
                              contents(), body_, outline_.accent.name())
                         .toUtf8());
  }

 private:
  bool is_bullet(std::size_t block) const {
    const auto* words = block < outline_.blocks.size() ? std::get_if<TextBlock>(&outline_.blocks[block]) : nullptr;
    return words && words->role == TextRole::Bullet;
  }

  QString contents() const {
    QString links;
    for (std::size_t block = 0; block < outline_.blocks.size(); ++block) {
      const auto* words = std::get_if<TextBlock>(&outline_.blocks[block]);
      if (!words || words->text.isEmpty()) continue;
      if (words->role != TextRole::Chapter && words->role != TextRole::Section) continue;
      const QString link = QString(R"(href="#part-%1")").arg(block);
      links += element("a", words->role == TextRole::Chapter ? link + R"( class="chapter")" : link, words->text);
    }
    return links;
  }

  Outline outline_;
  std::vector<std::pair<std::size_t, std::size_t>> steps_;  ///< a block, and which of its figures
  QString body_;
};

}  // namespace

std::unique_ptr<Composition> html_composition(Outline outline) {
  return std::make_unique<HtmlComposition>(std::move(outline));
}

}  // namespace assay::ui
