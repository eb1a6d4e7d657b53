#pragma once

#include "core/analysis/stored_schema.h"
#include "core/base/stored_schema.h"
#include "core/project/records.h"
#include "core/project/saved_place.h"
#include "core/server/stored_schema.h"
#include "core/table/stored_schema.h"

/// The quoted names are the file format. docs/reference/project-files.md says how to change it.
namespace assay {

constexpr auto stored_schema(stored::Type<TableKind>) {
  return stored::enumeration<TableKind>("project.table_kind", {
                                                                  {"source", TableKind::Source},
                                                                  {"derived", TableKind::Derived},
                                                                  {"scores", TableKind::Scores},
                                                                  {"exported", TableKind::Exported},
                                                              });
}

constexpr auto stored_schema(stored::Type<Detail>) {
  return stored::enumeration<Detail>("project.report_detail", {{"brief", Detail::Brief}, {"full", Detail::Full}});
}

constexpr auto stored_schema(stored::Type<PartKind>) {
  return stored::enumeration<PartKind>(
      "project.report_part_kind",
      {{"analysis", PartKind::Analysis}, {"pinned", PartKind::Pinned}, {"text", PartKind::Text}});
}

constexpr auto stored_schema(stored::Type<ReportPart>) {
  return stored::Record{
      "project.report_part",
      stored::Member{"kind", &ReportPart::kind},
      stored::Member{"analysis", &ReportPart::analysis},
      stored::Member{"pinned", &ReportPart::pinned},
      stored::Member{"view", &ReportPart::view},
      stored::Member{"title", &ReportPart::title},
      stored::Member{"headline", &ReportPart::headline},
      stored::Member{"basis", &ReportPart::basis},
      stored::Member{"text", &ReportPart::text},
      stored::Member{"left_out", &ReportPart::left_out},
  };
}

constexpr auto stored_schema(stored::Type<ReportDesign>) {
  return stored::Record{
      "project.report_design",
      stored::Member{"title", &ReportDesign::title},
      stored::Member{"author", &ReportDesign::author},
      stored::Member{"recommendation", &ReportDesign::recommendation},
      stored::Member{"detail", &ReportDesign::detail},
      stored::Member{"logo", &ReportDesign::logo},
      stored::Member{"accent", &ReportDesign::accent},
      stored::Member{"smallest_group", &ReportDesign::smallest_group},
      stored::Member{"parts", &ReportDesign::parts},
  };
}

constexpr auto stored_schema(stored::Type<ReportItem>) {
  return stored::Record{
      "project.report",
      stored::Member{"id", &ReportItem::id},
      stored::Member{"name", &ReportItem::name},
      stored::Member{"design", &ReportItem::design},
  };
}

}  // namespace assay

namespace assay::records {

constexpr auto stored_schema(stored::Type<Column>) {
  return stored::Record{
      "project.column",
      stored::Member{"name", &Column::name},
      stored::Member{"type", &Column::type},
      stored::Member{"cells", &Column::cells},
      stored::Member{"levels", &Column::levels},
      stored::Member{"offsets", &Column::offsets},
      stored::Member{"ordered", &Column::is_ordered},
  };
}

constexpr auto stored_schema(stored::Type<Source>) {
  return stored::Record{
      "project.source",
      stored::Member{"path", &Source::path},
      stored::Member{"options", &Source::options},
      stored::Member{"resolved_options", &Source::decided},
      stored::Member{"columns", &Source::columns},
      stored::Member{"notes", &Source::notes},
      stored::Member{"link", &Source::link},
  };
}

constexpr auto stored_schema(stored::Type<OtherTable>) {
  return stored::Record{
      "project.other_table",
      stored::Member{"id", &OtherTable::id},
      stored::Member{"name", &OtherTable::name},
      stored::Member{"as_applied", &OtherTable::source},
  };
}

constexpr auto stored_schema(stored::Type<Step>) {
  return stored::Record{
      "project.step",
      stored::Member{"kind", &Step::kind},
      stored::Member{"settings", &Step::settings},
      stored::Member{"other_tables", &Step::others},
      stored::Member{"learned", &Step::learned},
      stored::Member{"notes", &Step::notes},
  };
}

constexpr auto stored_schema(stored::Type<Dataset>) {
  return stored::Record{
      "project.dataset",
      stored::Member{"source", &Dataset::source},
      stored::Member{"steps", &Dataset::steps},
      stored::Member{"columns", &Dataset::columns},
      stored::Member{"notes", &Dataset::notes},
      stored::Member{"link", &Dataset::link},
  };
}

constexpr auto stored_schema(stored::Type<Table>) {
  return stored::Record{
      "project.table",
      stored::Member{"id", &Table::id},
      stored::Member{"name", &Table::name},
      stored::Member{"data", &Table::data},
      stored::Member{"kind", &Table::kind},
      stored::Member{"inputs", &Table::inputs},
      stored::Member{"settings", &Table::settings},
      stored::Member{"inputs_unchanged", &Table::used},
  };
}

constexpr auto stored_schema(stored::Type<Run>) {
  return stored::Record{
      "project.run",
      stored::Member{"settings", &Run::settings},
      stored::Member{"data", &Run::data},
      stored::Member{"result", &Run::result},
      stored::Member{"version", &Run::version},
      stored::Member{"inputs_unchanged", &Run::used},
      stored::Member{"without_rows", &Run::is_frozen},
  };
}

constexpr auto stored_schema(stored::Type<Analysis>) {
  return stored::Record{
      "project.analysis",
      stored::Member{"id", &Analysis::id},
      stored::Member{"name", &Analysis::name},
      stored::Member{"kind", &Analysis::kind},
      stored::Member{"inputs", &Analysis::inputs},
      stored::Member{"settings", &Analysis::settings},
      stored::Member{"run", &Analysis::run},
      stored::Member{"view", &Analysis::view},
      stored::Member{"figure_states", &Analysis::looks},
      stored::Member{"comment", &Analysis::comment},
      stored::Member{"decisions", &Analysis::decisions},
  };
}

constexpr auto stored_schema(stored::Type<Project>) {
  return stored::Record{
      "project.contents",
      stored::Member{"report_title", &Project::report_title},
      stored::Member{"report_comment", &Project::report_comment},
      stored::Member{"tables", &Project::tables},
      stored::Member{"analyses", &Project::analyses},
      stored::Member{"currency", &Project::currency},
      stored::Member{"reports", &Project::reports},
  };
}

}  // namespace assay::records

namespace assay {

constexpr auto stored_schema(stored::Type<SavedPlace>) {
  return stored::Record{
      "project.saved_place",
      stored::Member{"path", &SavedPlace::path},
      stored::Member{"modified", &SavedPlace::modified},
      stored::Member{"size", &SavedPlace::size},
  };
}

}  // namespace assay
