#include "ui/common/file_dialogs.h"

#include "tests/support/scratch.h"
#include "tests/support/widgets.h"

namespace assay::test {
namespace {

struct Saver {
  Saver() { window.show(); }

  /// Like GTK's, this dialog adds no suffix.
  void save_as(std::string_view name) {
    chosen.clear();
    ui::ask_save_path(&window, "Save", "Untitled", {"Assay project (*.assay)"},
                      [this](const auto& path) { chosen = path; });
    on_show<QFileDialog>(window).setDefaultSuffix({});
    answer_file_dialog(window, scratch.path(name));
  }

  Scratch scratch;
  QWidget window;
  std::filesystem::path chosen;
};

}  // namespace

TEST_CASE_METHOD(Saver, "a name gets the suffix that the system's dialog left off") {
  for (const auto& [typed, saved] :
       {std::pair{"churn", "churn.assay"}, {"plan 1.2", "plan 1.2.assay"}, {"a.assay", "a.assay"}}) {
    save_as(typed);
    CHECK(chosen == scratch.path(saved));
  }
}

TEST_CASE_METHOD(Saver, "a file that the added suffix leads to is replaced only on request, and an input never") {
  const auto existing = scratch.write("churn.assay", "old");
  save_as("churn");
  CHECK(chosen.empty());
  click(window, "Replace");
  wait_until([&] { return chosen == existing; });

  // Through a link whose name is not UTF-8.
  std::filesystem::create_symlink(existing, scratch.path("caf\xE9.csv"));
  ui::protect_inputs(&window, {scratch.path("caf\xE9.csv")});
  save_as("churn");
  CHECK(on_show<QMessageBox>(window).text().contains("is an input"));
  CHECK(chosen.empty());
}

}  // namespace assay::test
