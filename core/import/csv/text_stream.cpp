#include "core/import/csv/text_stream.h"

#include <iconv.h>
#include <uchardet.h>

#include <cerrno>

#include "core/base/refusal.h"
#include "core/base/text.h"
#include "core/base/wording.h"
#include "core/import/signature.h"

namespace assay::reading {

std::string_view marked_encoding(std::string_view start) {
  using namespace std::string_view_literals;
  constexpr std::pair<std::string_view, std::string_view> marks[] = {{"\xEF\xBB\xBF", utf8},
                                                                     {"\xFF\xFE\0\0"sv, "UTF-32LE"},
                                                                     {"\0\0\xFE\xFF"sv, "UTF-32BE"},
                                                                     {"\xFF\xFE", "UTF-16LE"},
                                                                     {"\xFE\xFF", "UTF-16BE"}};
  for (const auto& [mark, encoding] : marks) {
    if (start.starts_with(mark)) return encoding;
  }
  return {};
}

std::string detect_encoding(const TextFile& file, const Progress& progress) {
  constexpr std::size_t enough_bytes = 1 << 20;
  const std::unique_ptr<uchardet, void (*)(uchardet_t)> detector(uchardet_new(), uchardet_delete);
  TextStream bytes({file.path, file.start, std::string(utf8), file.is_in_memory}, {});
  // The detector is slow, and learns nothing from blocks of plain ASCII.
  for (std::size_t fed = 0; fed < enough_bytes && !bytes.has_ended();) {
    progress.check();
    std::string block;
    bytes.fill(block, 1 << 16);
    if (is_ascii(block)) continue;
    uchardet_handle_data(detector.get(), block.data(), block.size());
    fed += block.size();
  }
  uchardet_data_end(detector.get());
  return uchardet_get_charset(detector.get());
}

TextStream::TextStream(const TextFile& file, const Region& region)
    : name_(file.path.string()),
      start_(file.start),
      file_(file.is_in_memory ? std::ifstream() : open_input(file.path)),
      size_(file.is_in_memory ? file.start.size() : std::filesystem::file_size(file.path)),
      converter_(nullptr, iconv_close),
      before_region_(region.begin),
      left_in_region_(region.end - std::min(region.begin, region.end)) {
  file_.seekg(std::ssize(start_));
  if (file.encoding == utf8) return;
  const iconv_t converter = iconv_open("UTF-8", file.encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1) {
    refuse_setting("encoding", "Cannot read {}: there is no encoding named {}.", name_, in_quotes(file.encoding));
  }
  converter_.reset(converter);
}

void TextStream::read(std::string& bytes, std::size_t count) {
  count = static_cast<std::size_t>(std::min<std::uintmax_t>(count, size_ - position_));
  const std::string_view known = start_.substr(0, count);
  start_.remove_prefix(known.size());
  const std::size_t before = bytes.append(known).size();
  bytes.resize(before + count - known.size());
  if (count > known.size() && !file_.read(bytes.data() + before, static_cast<std::streamsize>(count - known.size()))) {
    refuse("Cannot read {} to its end. Is another program changing it?", name_);
  }
  position_ += count;
  has_ended_ = position_ == size_;
}

void TextStream::decode(std::string& text) {
  char* in = undecoded_.data();
  std::size_t in_left = undecoded_.size();
  const auto convert = [&](char** from) {
    char block[1 << 14];
    char* out = block;
    std::size_t out_left = sizeof block;
    const int error =
        iconv(converter_.get(), from, &in_left, &out, &out_left) == static_cast<std::size_t>(-1) ? errno : 0;
    text.append(block, out);
    return error;
  };
  while (in_left > 0) {
    const int error = convert(&in);
    if (error == EINVAL && !has_ended_) break;  // the character goes on in the next piece
    if (error == EINVAL || error == EILSEQ) {
      text += '\xFF';
      in += in_left > 0;
      in_left -= in_left > 0;
    }
  }
  undecoded_.erase(0, undecoded_.size() - in_left);
  if (has_ended_) convert(nullptr);  // some converters hold a letter back, in case an accent follows
}

void TextStream::fill_from_file(std::string& text, std::size_t size) {
  while (text.size() < size && !has_ended_) {
    read(converter_ ? undecoded_ : text, size - text.size());
    if (converter_) decode(text);
  }
}

void TextStream::fill(std::string& text, std::size_t size) {
  while (text.size() < size && !has_ended()) {
    const std::size_t start = text.size();
    fill_from_file(text, std::max(size, start + std::min(before_region_, std::size_t{1} << 16)));
    const std::size_t skipped = std::min(before_region_, text.size() - start);
    before_region_ -= skipped;
    text.erase(start, skipped);
    const std::size_t kept = std::min(left_in_region_, text.size() - start);
    left_in_region_ -= kept;
    text.resize(start + kept);
  }
}

double TextStream::fraction_read() const {
  return has_ended() || size_ == 0 ? 1 : static_cast<double>(position_) / static_cast<double>(size_);
}

}  // namespace assay::reading
