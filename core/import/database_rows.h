#pragma once

#include <cstdint>
#include <span>

#include "core/import/reader.h"
#include "core/import/typing/dictionary.h"

/// What the readers of databases share.
namespace assay::reading {

/// Gathers a column as numbers until a cell is something else, for SQLite lets any cell hold any type.
class CellGatherer {
 public:
  explicit CellGatherer(bool as_text) : is_text_(as_text) {}

  void add_number(double number);
  void add_integer(std::int64_t integer);
  void add_text(std::string_view text);
  void add_bytes(std::span<const std::byte> bytes);

  std::size_t bytes() const;
  std::size_t longest_text() const { return longest_text_; }
  RawColumn finish(const std::string& name, Names& notes);

 private:
  Code code_of_number(double number);
  Texts take_texts();

  bool is_text_;
  bool has_blobs_ = false;
  bool has_invalid_text_ = false;
  std::size_t longest_text_ = 0;
  std::vector<double> numbers_;
  std::vector<Code> codes_;
  Dictionary dictionary_;
  std::vector<double> stored_;  ///< by code
};

/// Makes a RawTable of a query's rows, within the limits of memory, and hands on any batches that the request wants.
class DatabaseRows {
 public:
  static constexpr std::size_t preview_rows = 1000;

  /// `table` is empty for the user's query.
  DatabaseRows(const ReadRequest& request, const std::string& place, const std::string& table, const Names& header,
               Progress progress);

  /// False once a preview has its rows.
  bool start_row();
  CellGatherer& operator[](std::size_t column) { return gatherers_[column]; }
  void end_row();

  /// Refuses a result without rows.
  RawTable finish();

 private:
  RawTable take_batch();

  const ReadRequest& request_;
  Progress progress_;
  RawTable frame_;  ///< without columns
  Names names_;
  std::vector<CellGatherer> empty_gatherers_;
  std::vector<CellGatherer> gatherers_;
  std::size_t rows_ = 0;
  std::size_t rows_handed_on_ = 0;
};

/// The name among `names` that is wanted, in any letter case, or else the only one. Otherwise it asks.
std::string choose_table(const Names& names, const std::string& wanted, const std::string& place);

}  // namespace assay::reading
