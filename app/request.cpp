#include "app/request.h"

#include <CLI/CLI.hpp>

#include "app/field_flags.h"
#include "core/base/currency.h"
#include "core/base/version.h"
#include "core/catalogue/catalogue.h"
#include "core/import/import.h"
#include "core/prepare/replay.h"
#include "core/prepare/scoring.h"
#include "core/project/sql_export/sql_export.h"
#include "core/server/access.h"

namespace assay::app {
namespace {

class Grammar {
 public:
  explicit Grammar(Request& request) : request_(request) {
    program_.set_version_flag("--version", fmt::format("Assay {}", version()));
    program_.add_option("file", request.file, "A data file or a project to open in the window");
    program_.require_subcommand(0, 1);
    add_inspect();
    for (const AnalysisKind* kind : catalogue()) add_analysis(*kind);
    add_score();
    add_refresh();
    add_sql();
    add_report();
    add_sample();
  }

  CLI::App& program() { return program_; }

 private:
  CLI::App& add_command(const std::string& name, const std::string& about, Command meaning) {
    CLI::App& command = *program_.add_subcommand(name, about);
    command.callback([this, name, meaning] {
      request_.command = meaning;
      request_.kind = name;
    });
    command.add_flag("--json", request_.json, "Print the result as one JSON object.");
    command.add_option("--threads", request_.threads, "Use at most this many threads. Results never depend on it.")
        ->option_text("N");
    if (meaning != Command::Analyse) {
      command.add_option("--seed", "Accepted by every command; only an analysis uses it.")->option_text("N");
    }
    return command;
  }

  void add_list(CLI::App& command, const std::string& flag, Names& list, const std::string& shape,
                const std::string& about) {
    command.add_option(flag, list, about + " May be repeated.")->allow_extra_args(false)->option_text(shape);
  }

  CLI::Option& add_file(CLI::App& command) {
    CLI::Option& file =
        *command
             .add_option("file", request_.file,
                         "A CSV file, a workbook, a packed file, a folder, a SQLite database or a server's address")
             ->required();
    add_list(command, "--derive", request_.derive, "NAME=EXPR", "Add a column, by an expression.");
    add_list(command, "--where", request_.where, "EXPR", "Keep the rows for which this holds.");
    add_fields(command, import_fields(), "Reading the file", request_.values);
    return file;
  }

  void add_outputs(CLI::App& command) {
    CLI::Option* report =
        command.add_option("--report", request_.report, "Write a report, as .pdf, .pptx, .docx, .xlsx or .html.")
            ->option_text("OUT");
    const std::map<std::string, Detail> details = {{"brief", Detail::Brief}, {"full", Detail::Full}};
    command
        .add_option_function<std::string>(
            "--detail", [this, details](const std::string& key) { request_.detail = details.at(key); },
            "A page for each analysis, or all its plots and tables.")
        ->check(CLI::IsMember(details))
        ->option_text("brief|full");
    command.add_option("--author", request_.author, "Who the report is by.")->option_text("NAME");
    command.add_option("--pool-under", request_.smallest_group, "In the report, pool groups of fewer rows than this.")
        ->option_text("N")
        ->needs(report);
    CLI::Option* project = command.add_option("--project", request_.project_out, "Save data, settings and results.")
                               ->option_text("OUT.assay");
    command.add_flag("--without-rows", request_.without_rows, "Save the findings and models, and no row.")
        ->needs(project);
    command.add_option("--currency", request_.currency, currency_field().help)->option_text("SYMBOL");
    command.add_flag("--force", request_.force,
                     "Replace an existing project file, or a file that has a sample's name.");
  }

  void add_inspect() {
    CLI::App& command = add_command("inspect", "Show how a file is read, and profile its columns", Command::Inspect);
    command.add_option("--head", request_.head, "Show this many rows.")->option_text("N");
    add_file(command);
  }

  void add_analysis(const AnalysisKind& kind) {
    CLI::App& command = add_command(kind.key, kind.title + ": " + kind.question, Command::Analyse);
    add_outputs(command);
    add_fields(command, kind.settings, "Settings", request_.values);
    for (const InputRole& role : kind.inputs) {
      if (role.key == table_role) {
        add_file(command).required(role.required);
      } else if (role.analysis.empty()) {
        add_path(command, role.key, role.help, request_.other_files).option_text("FILE");
      }
    }
    for (const Field& table : kind.exports) {
      add_path(command, table.key, table.help, request_.exports).option_text("OUT.csv");
    }
    add_view(command, kind.view, "Decisions and display");
  }

  static CLI::Option& add_path(CLI::App& command, const std::string& key, const std::string& about,
                               std::map<std::string, std::string>& paths) {
    return *command.add_option_function<std::string>(
        "--" + key, [&paths, key](const std::string& path) { paths[key] = path; }, about);
  }

  /// A flag that the command has already keeps its meaning.
  void add_view(CLI::App& command, std::vector<Field> fields, const std::string& group) {
    std::erase_if(fields, [&](const Field& field) { return command.get_option_no_throw("--" + field.key); });
    for (Field& field : fields) field.required = false;
    add_fields(command, fields, group, request_.view);
  }

  void add_score() {
    CLI::App& command = add_command("score", "Apply a saved model to another table", Command::Score);
    command.add_option("project", request_.project_in, "The project that holds the model")->required();
    command.add_option("--scores", request_.scores, "Write the rows here, with their scores, as CSV or .xlsx.")
        ->option_text("OUT.csv")
        ->required();
    command.add_flag("--contributions", request_.contributions, "Add each feature's contribution.");
    command.add_flag("--reasons", request_.reasons, "Add each row's three main reasons, in words.");
    command.add_option("--analysis", request_.name, "Which model, if the project has several.")->option_text("NAME");
    add_file(command);
    add_fields(command, answer_fields(), "Replaying the steps", request_.values);
    add_fields(command, scoring_schema().fields(), "Values unlike those of training", request_.values);
    for (const AnalysisKind* kind : catalogue()) {
      std::vector<Field> decisions = kind->view;
      std::erase_if(decisions, [&](const Field& field) { return !contains(kind->decisions, field.key); });
      if (kind->has_model) add_view(command, decisions, "In place of the project's decisions");
    }
  }

  void add_refresh() {
    CLI::App& command = add_command("refresh", "Update a saved model from a small batch of new rows", Command::Refresh);
    command.add_option("project-file", request_.project_in, "The project that holds the model")->required();
    command.add_option("file", request_.file, "The new rows, with their outcome")->required();
    command.add_option("--analysis", request_.name, "Which model, if the project has several.")->option_text("NAME");
    add_outputs(command);
    add_fields(command, import_fields(), "Reading the file", request_.values);
    add_fields(command, answer_fields(), "Replaying the steps", request_.values);
    add_fields(command, scoring_schema().fields(), "Values unlike those of training", request_.values);
  }

  void add_sql() {
    CLI::App& command = add_command("sql", "Print a compact copy of a saved model as one SQL query", Command::Sql);
    command.add_option("project", request_.project_in, "The project that holds the model")->required();
    command.add_option("--analysis", request_.name, "Which model, if the project has several.")->option_text("NAME");
    add_fields(command, sql_export_schema().fields(), "The query", request_.values);
  }

  void add_report() {
    CLI::App& command = add_command("report", "Print or export a project's results", Command::Report);
    command.add_option("project-file", request_.project_in, "The project")->required();
    command.add_option("--data", request_.file, "Put this file in place of the data, and update all.")
        ->option_text("FILE");
    command.add_option("--replace", request_.name, "Which table --data stands for, if there are several.")
        ->option_text("NAME");
    command.add_option("--name", request_.report_name, "Which report, if not the project's first.")
        ->option_text("NAME");
    add_list(command, "--renamed", request_.renamed, "NEW=OLD", "A column of --data that had another name.");
    add_outputs(command);
    add_fields(command, import_fields(), "Reading --data", request_.values);
    add_fields(command, answer_fields(), "Replaying the steps", request_.values);
    add_fields(command, scoring_schema().fields(), "Scoring the project's tables", request_.values);
  }

  void add_sample() {
    CLI::App& command = add_command("sample", "Run every analysis on simulated data", Command::Sample);
    command.add_option("--csv", request_.csv_folder, "Write the simulated tables into this folder.")
        ->option_text("FOLDER");
    add_outputs(command);
  }

  Request& request_;
  CLI::App program_{"Assay: from a table to a decision, by point and click. Without a command, opens the window.",
                    "assay"};
};

}  // namespace

std::variant<Request, ExitStatus> parse_request(int argc, char** argv) {
  Request request;
  Grammar grammar(request);
  try {
    grammar.program().parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return grammar.program().exit(error) == 0 ? ExitStatus::Success : ExitStatus::WrongUsage;
  }
  // To name a server here is to ask for it. Its password goes no further.
  request.file = server::permitted(request.file);
  for (auto& [role, file] : request.other_files) file = server::permitted(file);
  return request;
}

}  // namespace assay::app
