// A damaged project gives a refusal, or one that is safe to show, export and score with.
#include "core/catalogue/catalogue.h"
#include "core/project/encoding.h"
#include "core/project/presentation.h"
#include "core/project/project_file.h"
#include "core/project/records.h"
#include "tests/fuzz/damage.h"
#include "tests/support/scratch.h"

namespace assay::test {
namespace {

class PartsInMemory : public Parts {
 public:
  bool contains(const std::string& name) const override { return parts.contains(name); }

  Bytes read(const std::string& name) const override {
    if (!contains(name)) refuse("A part is missing.");
    return parts.at(name);
  }

  void write(const std::string& name, std::span<const std::byte> bytes) override {
    parts[name].assign(bytes.begin(), bytes.end());
  }

  std::map<std::string, Bytes> parts;
};

/// tests/data/version-2.assay, taken apart so that each input decodes only what it damages.
struct SoundProject {
  SoundProject() {
    for (const Analysis& analysis : whole.analyses) results.push_back(analysis.run->result->stored());
    Project small = whole;
    std::erase_if(small.analyses, [](const Analysis& analysis) { return analysis.kind != "attribute"; });
    ResultParts known;
    encode_project(small, parts, known);
    save_project(small, scratch.path("sound.assay"));
    file = content_of(scratch.path("sound.assay"));
  }

  Project whole = open_project("tests/data/version-2.assay");
  std::vector<Json> results;
  PartsInMemory parts;
  Scratch scratch;
  std::string file;
};

/// Shows the result, and then does one thing that its findings offer.
void use(const Run& run, const Values& view, Dice& dice) {
  summary_of(run);
  const Findings findings = findings_of(run, view);
  if (findings.sections.empty()) return;
  const Section& section = dice.pick(findings.sections);
  if (dice.below(2) == 1 && !section.controls.empty()) {
    const Field& control = dice.pick(section.controls);
    findings_of(run, changed(view, {{control.key, any_value_of(control, dice)}}));
  } else if (dice.below(2) == 1 && !section.actions.empty()) {
    const Action& action = dice.pick(section.actions);
    if (action.kind == ActionKind::Export) run.result->exported(action.target, run.data.table, view, {});
    if (action.kind == ActionKind::SetView) findings_of(run, changed(view, action.changes));
  } else if (!run.result->inputs().empty() && run.data.table.rows() > 0) {
    run.result->score(run.data.table.take(Rows{0}), {.contributions = dice.below(2) == 1}, {});
  }
}

void use(const Project& project, Dice& dice) {
  staleness_notes(project);
  for (const Analysis& analysis : project.analyses) {
    if (analysis.run) use(*analysis.run, analysis.view, dice);
  }
}

void damage_a_result(const SoundProject& sound, Dice& dice) {
  const std::size_t which = dice.below(sound.results.size());
  const Analysis& analysis = sound.whole.analyses[which];
  Run run = *analysis.run;
  run.result = analysis_kind(analysis.kind).load(damaged_tree(sound.results[which], dice), run.data.table);
  use(run, analysis.view, dice);
}

void damage_the_parts(const SoundProject& sound, Dice& dice) {
  PartsInMemory parts = sound.parts;
  if (dice.below(2) == 0) {
    parts.write_tree(records::contents_part, damaged_tree(parts.read_tree(records::contents_part), dice));
  } else {
    damage_bytes(std::next(parts.parts.begin(), static_cast<int>(dice.below(parts.parts.size())))->second, dice);
  }
  use(decode_project(parts), dice);
}

void damage_the_file(const SoundProject& sound, Dice& dice) {
  std::string bytes = sound.file;
  damage_bytes(bytes, dice);
  use(open_project(sound.scratch.write("damaged.assay", bytes)), dice);
}

}  // namespace
}  // namespace assay::test

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace assay::test;
  static const SoundProject sound;
  // Checksums turn away nearly every change to the file itself, so most inputs go straight to the decoders.
  constexpr std::array harms = {damage_a_result, damage_a_result, damage_a_result, damage_the_parts, damage_the_file};
  Dice dice({data, size});
  try {
    dice.pick(harms)(sound, dice);
  } catch (const assay::Refusal&) {
  } catch (const assay::Json::exception&) {  // open_project() words these as a damaged file
  }
  return 0;
}
