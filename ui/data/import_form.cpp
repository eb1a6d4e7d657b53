#include "ui/data/import_form.h"

#include <QCoreApplication>
#include <array>

#include "core/base/text.h"
#include "core/import/options.h"
#include "core/import/time_zones.h"
#include "ui/common/text.h"

namespace assay::ui {
namespace {

class ImportWords {
  Q_DECLARE_TR_FUNCTIONS(ImportForm)
};

std::string guess_in_words(const Field& field, const Value& guess) {
  const bool is_no_header = field.key == "header-line" && guess == Value(0.0);
  const QString words = is_no_header ? ImportWords::tr("no header") : qt(describe_value(field, guess));
  return ImportWords::tr("%1 (guessed)").arg(words).toStdString();
}

void show_guess(Field& field, const Values& options, const Values& decided) {
  const Value& guess = current_value(field, decided);
  if (guess == field.initial || current_value(field, options) != field.initial) return;
  const std::string words = guess_in_words(field, guess);
  const auto automatic =
      std::ranges::find_if(field.choices, [&](const Choice& choice) { return Value(choice.key) == field.initial; });
  (automatic == field.choices.end() ? field.unset : automatic->label) = words;
}

std::vector<Choice> usual_encodings(const std::string& chosen) {
  Names names{"UTF-8",        "UTF-16LE",     "UTF-16BE",     "WINDOWS-1250", "WINDOWS-1251", "WINDOWS-1252",
              "WINDOWS-1253", "WINDOWS-1254", "WINDOWS-1255", "WINDOWS-1256", "WINDOWS-1257", "ISO-8859-1",
              "ISO-8859-2",   "ISO-8859-15",  "MACINTOSH",    "IBM850",       "KOI8-R",       "SHIFT_JIS",
              "EUC-JP",       "EUC-KR",       "GB18030",      "BIG5"};
  if (!chosen.empty() && !contains(names, chosen)) names.push_back(chosen);
  return choices_of(names);
}

}  // namespace

std::vector<Field> import_form_fields(const SourceOutline& source, const Values& options, const Values& decided) {
  std::vector<Field> fields = source.fields;
  std::erase_if(fields, [](const Field& field) {
    return is_one_of(field.key, {"query", "time-zone", "written-in-utc"}) || field.key.starts_with("as-");
  });
  if (!source.takes_queries() && source.tables.empty()) {
    const bool is_read_as_one = value_of<bool>(options, "one-table");
    std::erase_if(fields, [&](const Field& field) {
      return field.key == "table" || (field.key == "one-table" && !is_read_as_one);
    });
  }
  for (Field& field : fields) {
    field.advanced = false;
    if (field.key == "table") {
      field.kind = FieldKind::Choice;
      field.unset =
          (source.takes_queries() ? ImportWords::tr("Write a query") : ImportWords::tr("Choose one")).toStdString();
      for (const TableEntry& table : source.tables) {
        field.choices.push_back(
            {table.name, table.is_view ? ImportWords::tr("%1 (view)").arg(qt(table.name)).toStdString() : table.name});
      }
    } else if (field.key == "missing") {
      field.kind = FieldKind::Text;
      field.initial = std::string();
      field.unset = ImportWords::tr("such as: -999; unknown").toStdString();
    } else if (field.kind == FieldKind::Columns) {
      field.unset = ImportWords::tr("none").toStdString();
      show_guess(field, options, decided);
    } else if (field.kind != FieldKind::Flag) {
      show_guess(field, options, decided);
    }
    if (field.key == "encoding") {
      field.kind = FieldKind::Choice;
      field.choices = usual_encodings(value_of<std::string>(options, field.key));
    }
  }
  return fields;
}

Values import_form_values(Values options) {
  options["missing"] = qt_list(value_of<Names>(options, "missing")).join("; ").toStdString();
  return options;
}

Values with_form_edit(Values options, const std::string& key, const Value& value) {
  options[key] = value;
  if (key == "missing") {
    Names words;
    for (const QString& word : qt(value_of<std::string>(options, key)).split(';')) {
      if (!word.trimmed().isEmpty()) words.push_back(word.trimmed().toStdString());
    }
    options[key] = words;
  }
  if (key == "table") {
    options.erase("query");
    options.erase("header-line");
    for (const ColumnType type : column_types) options.erase(type_option(type));
  }
  if (key == "one-table") options.erase("table");
  if (is_empty(options[key])) options.erase(key);
  return options;
}

Values with_column_type(Values options, const std::string& column, ColumnType type) {
  for (const ColumnType each : column_types) {
    auto names = value_of<Names>(options, type_option(each));
    std::erase(names, column);
    if (each == type) names.push_back(column);
    options[type_option(each)] = std::move(names);
  }
  return options;
}

ZoneChoice zone_of_column(const Values& options, const std::string& column) {
  return {zone_chosen_for(column, value_of<Names>(options, "time-zone")),
          contains(value_of<Names>(options, "written-in-utc"), column)};
}

Values with_column_zone(Values options, const std::string& column, const ZoneChoice& choice) {
  options["time-zone"] = with_zone_choice(value_of<Names>(options, "time-zone"), column, choice.zone);
  auto in_utc = value_of<Names>(options, "written-in-utc");
  std::erase(in_utc, column);
  if (choice.is_written_in_utc) in_utc.push_back(column);
  options["written-in-utc"] = std::move(in_utc);
  return options;
}

}  // namespace assay::ui
