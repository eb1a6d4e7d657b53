#include "core/project/project_file.h"
#include "core/project/reading.h"

namespace assay {
namespace {

/// The parts of tests/data/version-1.assay, of which an input damages a few. Checksums would turn away nearly every
/// mutation of the file itself, and so hide the decoders behind them.
class DamagedParts : public Parts {
 public:
  explicit DamagedParts(std::span<const std::uint8_t> input) : parts_(sound_parts()) {
    // Five bytes make one change: the part, three for the place in it, and the new byte.
    for (; input.size() >= 5; input = input.subspan(5)) {
      Bytes& part = std::next(parts_.begin(), static_cast<std::ptrdiff_t>(input[0] % parts_.size()))->second;
      const auto place = static_cast<std::size_t>(input[1] << 16 | input[2] << 8 | input[3]);
      part[place % part.size()] = std::byte{input[4]};
    }
  }

  bool contains(const std::string& name) const override { return parts_.contains(name); }

  Bytes read(const std::string& name) const override {
    if (!contains(name)) refuse("A part is missing.");
    return parts_.at(name);
  }

  void write(const std::string& name, std::span<const std::byte> bytes) override {
    parts_[name].assign(bytes.begin(), bytes.end());
  }

 private:
  DamagedParts() = default;

  static const std::map<std::string, Bytes>& sound_parts() {
    static const auto parts = [] {
      DamagedParts sound;
      ResultParts results;
      encode_project(open_project("tests/data/version-1.assay"), sound, results);
      return sound.parts_;
    }();
    return parts;
  }

  std::map<std::string, Bytes> parts_;
};

/// Does with each result what the window would.
void use(const Project& project) {
  for (const Analysis& analysis : project.analyses) {
    if (!analysis.run) continue;
    const Run& run = *analysis.run;
    summary_of(run);
    for (const Section& section : findings_of(run, analysis.view).sections) {
      for (const Action& action : section.actions) {
        if (action.kind == ActionKind::Export) run.result->exported(action.target, run.data.table, analysis.view, {});
      }
    }
    if (!run.result->inputs().empty() && run.data.table.rows() > 0)
      run.result->score(run.data.table.take(Rows{0}), false, {});
  }
}

}  // namespace
}  // namespace assay

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    assay::use(assay::decode_project(assay::DamagedParts({data, size})));
  } catch (const assay::Refusal&) {
  } catch (const assay::Json::exception&) {
  }
  return 0;
}
