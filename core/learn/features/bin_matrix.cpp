#include "core/learn/features/bin_matrix.h"

#include "core/base/parallel.h"

namespace assay::learn {

BinMatrix::BinMatrix(std::vector<InputShape> shapes, std::size_t rows, Buffer<Bin> by_input)
    : shapes_(std::move(shapes)), rows_(rows), by_input_(std::move(by_input)), by_row_(rows * stride()) {
  parallel_blocks(rows, 1024, [&](std::size_t begin, std::size_t end) {
    const std::size_t step = stride();
    for (std::size_t place = 0; place < width(); ++place) {
      const Bin* from = input(place);
      Bin* to = by_row_.data() + place;
      for (std::size_t row = begin; row < end; ++row) to[row * step] = from[row];
    }
  });
}

BinMatrix BinMatrix::take(std::span<const Row> rows, std::span<const std::uint32_t> places) const {
  std::vector<InputShape> shapes;
  for (const std::uint32_t place : places) shapes.push_back(shapes_[place]);
  Buffer<Bin> taken(rows.size() * places.size());
  parallel_for(places.size(), [&](std::size_t index) {
    const Bin* from = input(places[index]);
    Bin* to = taken.data() + index * rows.size();
    for (const Row row : rows) *to++ = from[row];
  });
  return {std::move(shapes), rows.size(), std::move(taken)};
}

}  // namespace assay::learn
