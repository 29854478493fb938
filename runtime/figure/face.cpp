#include "runtime/figure/face.h"

#include "runtime/base/curves.h"
#include "runtime/figure/finishes.h"

namespace troupe {
namespace {

/// A stretch of the skin's grid: where it ends, and its number of cells at density 1.
struct GridBand {
  float end;
  float cells;
};

/// The grid's lines along one axis, and the index of the line at which each band ends.
struct GridLines {
  std::vector<float> lines;
  std::vector<int> ends;
};

/// Bands of bearings: the nose, its wing, to the side of the mouth, to the side of the eye, the cheek, the
/// back.
constexpr std::array<GridBand, 6> bearing_bands = {
    {{0.115F, 2.1F}, {0.24F, 2}, {0.68F, 3.8F}, {0.92F, 1.6F}, {1.7F, 3.4F}, {pi, 3}}};

/// Bands of latitude, given by Y: the chin, the mouth, the nose, the eyes, the forehead, the top.
constexpr std::array<GridBand, 6> height_bands = {
    {{-0.090F, 4.4F}, {-0.053F, 4}, {-0.024F, 7}, {0.026F, 4.4F}, {0.075F, 3.4F}, {head_marks::crown, 3.4F}}};

constexpr float head_middle = (head_marks::crown + head_marks::chin) / 2;
constexpr float head_half_height = (head_marks::crown - head_marks::chin) / 2;

void add_band(GridLines& grid, float end, int cells) {
  const float start = grid.lines.back();
  for (int i = 1; i <= cells; ++i) {
    grid.lines.push_back(std::lerp(start, end, static_cast<float>(i) / static_cast<float>(cells)));
  }
  grid.ends.push_back(static_cast<int>(grid.lines.size()) - 1);
}

/// A block of cells that is left out. Columns count from the midline, and are negative on the right.
struct Hole {
  int left, right, bottom, top;

  bool holds_cell(int column, int row) const {
    return column >= left && column < right && row >= bottom && row < top;
  }
};

/// The skin of the whole head, with holes for the eyes and the mouth.
class SkinGrid {
 public:
  SkinGrid(Face& face, const Sitter& sitter) : face_(face), sitter_(sitter) {
    for (const auto [end, cells] : bearing_bands) add_band(columns_, end, pieces(sitter.detail, cells));
    for (const auto [end, cells] : height_bands) {
      // An even count puts a vertex at each corner of the eyes and the mouth.
      const float latitude = std::asin(std::min((end - head_middle) / head_half_height, 1.0F));
      add_band(rows_, latitude, 2 * pieces(sitter.detail, cells / 2));
    }
    half_ = columns_.ends.back();
    made_.resize(rows_.lines.size() * 2 * columns_.lines.size());
  }

  void build() {
    const Hole mouth{-columns_.ends[2], columns_.ends[2], rows_.ends[0], rows_.ends[1]};
    const Hole left_eye{columns_.ends[0], columns_.ends[3], rows_.ends[2], rows_.ends[3]};
    const Hole right_eye{-left_eye.right, -left_eye.left, left_eye.bottom, left_eye.top};
    for (int row = 0; row < rows_.ends.back(); ++row) {
      for (int column = -half_; column < half_; ++column) {
        const auto holds = [&](const Hole& hole) { return hole.holds_cell(column, row); };
        if (holds(mouth) || holds(left_eye) || holds(right_eye)) continue;
        add_quad(face_.mesh,
                 {at(column, row), at(column + 1, row), at(column + 1, row + 1), at(column, row + 1)});
      }
    }
    add_lids(face_, sitter_, Side::left, rim_of(left_eye));
    add_lids(face_, sitter_, Side::right, rim_of(right_eye));
    add_lips(face_, sitter_, rim_of(mouth));
  }

 private:
  VertexIndex at(int column, int row) {
    if (column == half_) column = -half_;
    if (row == 0 || row == rows_.ends.back()) column = 0;
    const int place = row * 2 * half_ + column + half_;
    std::optional<VertexIndex>& index = made_[static_cast<std::size_t>(place)];
    if (!index) {
      const float bearing = std::copysign(columns_.lines[static_cast<std::size_t>(std::abs(column))],
                                          static_cast<float>(column));
      const float y = head_middle + head_half_height * std::sin(rows_.lines[static_cast<std::size_t>(row)]);
      const Vector3 point = sitter_.shape.point(bearing, y);
      index = face_.add({point, complexion(sitter_, point)});
    }
    return *index;
  }

  Rim rim_of(const Hole& hole) {
    const int middle = (hole.bottom + hole.top) / 2;
    Rim rim;
    for (int row = middle; row < hole.top; ++row) rim.push_back(at(hole.right, row));
    for (int column = hole.right; column > hole.left; --column) rim.push_back(at(column, hole.top));
    for (int row = hole.top; row > hole.bottom; --row) rim.push_back(at(hole.left, row));
    for (int column = hole.left; column < hole.right; ++column) rim.push_back(at(column, hole.bottom));
    for (int row = hole.bottom; row < middle; ++row) rim.push_back(at(hole.right, row));
    return rim;
  }

  Face& face_;
  const Sitter& sitter_;
  GridLines columns_{{0}, {}};
  GridLines rows_{{-pi / 2}, {}};
  int half_ = 0;
  std::vector<std::optional<VertexIndex>> made_;
};

}  // namespace

Finish complexion(const Sitter& sitter, const Vector3& point) {
  Finish finish = skin_finish(sitter.looks);
  if (point.z() < 0) return finish;
  const Vector2 place(std::abs(point.x()), point.y());
  const auto tint = [&](const Vector3& by, float amount) {
    finish.colour = finish.colour.cwiseProduct(Vector3::Ones() + amount * (by - Vector3::Ones()));
  };
  const float nose_width = sitter.body.face.nose.width;
  const Vector3 blush(1.02F, 0.66F, 0.68F);
  tint(blush, (0.7F - 0.35F * sitter.body.masculine) * bell(place, {0.050F, -0.037F}, {0.021F, 0.017F}));
  tint(blush, 0.55F * bell(place, {0, -0.036F}, {0.014F, 0.011F}));
  tint({0.36F, 0.2F, 0.18F},
       0.85F * bell(place, {0.0068F * nose_width, -0.0422F}, {0.0030F * nose_width, 0.0015F}));
  return finish;
}

void join_rims(Mesh& mesh, const Rim& outer, const Rim& inner) {
  for (std::size_t i = 0; i < outer.size(); ++i) {
    const std::size_t next = (i + 1) % outer.size();
    add_quad(mesh, {outer[i], outer[next], inner[next], inner[i]});
  }
}

Face face_of(const Sitter& sitter) {
  Face face;
  SkinGrid(face, sitter).build();
  add_teeth_and_tongue(face, sitter);
  add_brows(face, sitter);
  if (sitter.looks.hat != Hat::headscarf) add_ears(face, sitter);
  add_beard(face, sitter);
  set_normals(face.mesh);
  return face;
}

}  // namespace troupe
