#include "core/project/parts.h"

#include "core/base/stored_checks.h"

namespace assay {
namespace {

/// Looks at nothing but the depth.
class DepthGauge : public nlohmann::json_sax<Json> {
 public:
  bool start_object(std::size_t /*size*/) override { return ++depth_ < deepest; }
  bool start_array(std::size_t /*size*/) override { return ++depth_ < deepest; }
  bool end_object() override { return --depth_ >= 0; }
  bool end_array() override { return --depth_ >= 0; }

  bool null() override { return true; }
  bool boolean(bool /*value*/) override { return true; }
  bool number_integer(number_integer_t /*value*/) override { return true; }
  bool number_unsigned(number_unsigned_t /*value*/) override { return true; }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return true; }
  bool string(string_t& /*value*/) override { return true; }
  bool binary(binary_t& /*value*/) override { return true; }
  bool key(string_t& /*name*/) override { return true; }
  bool parse_error(std::size_t /*at*/, const std::string& /*token*/, const Json::exception& /*error*/) override {
    return false;
  }

 private:
  static constexpr int deepest = 64;
  int depth_ = 0;
};

}  // namespace

Json Parts::read_tree(const std::string& name) const {
  const Bytes bytes = read(name);
  const auto* begin = reinterpret_cast<const std::uint8_t*>(bytes.data());
  const auto* end = begin + bytes.size();
  DepthGauge gauge;
  stored::require(Json::sax_parse(begin, end, &gauge, Json::input_format_t::msgpack), "part");
  return Json::from_msgpack(begin, end);
}

void Parts::write_tree(const std::string& name, const Json& tree) {
  const std::vector<std::uint8_t> bytes = Json::to_msgpack(tree);
  write(name, std::as_bytes(std::span(bytes)));
}

}  // namespace assay
