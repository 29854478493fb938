#include "player/film/titling.h"

#include <fmt/core.h>

#include "player/film/overlay.h"
#include "runtime/base/unicode.h"
#include "runtime/camera/lens.h"
#include "runtime/camera/slide_camera.h"
#include "runtime/picture/decoding.h"
#include "runtime/program/cast.h"
#include "runtime/scenery/screens.h"

namespace troupe {
namespace {

/// Lengths are shares of the picture's shorter side, unless they say otherwise.
struct TitlingStyle {
  float margin = 0.055F;
  ImageSize logo{24, 11};       ///< Per cent.
  float over_subtitles = 0.2F;  ///< From the foot.
  float over_upright_subtitles = 0.34F;
  Time fading = std::chrono::milliseconds(300);
  Time least_naming = std::chrono::seconds(2);   ///< In which a name can be read.
  Time latest_naming = std::chrono::seconds(8);  ///< That a name waits for its face.
  Time highlight_stays = std::chrono::milliseconds(800);
  float highlight = 0.14F;  ///< Of the slide's height.
  float head = 0.17F;       ///< Metres round the eyes.
  std::uint32_t round_slides = 0x121b29;
  int over_titles = 52;  ///< Per cent of the height of a card with words, in which its picture lies.
};

constexpr TitlingStyle titling_style;

/// The compiler has decoded it before.
Image pixels_of(const PictureAsset& asset) {
  Result<Image> image = decode_picture(*asset.picture);
  return image ? std::move(*image) : plain_image({1, 1}, 0);
}

Vector2 extent_of(ImageSize size) {
  return {static_cast<float>(size.width), static_cast<float>(size.height)};
}

int share_of_side(ImageSize size, float share) {
  return static_cast<int>(share * extent_of(size).minCoeff());
}

LabelBox centred_in(const LabelBox& box, ImageSize size) {
  return {box.left + (box.size.width - size.width) / 2, box.top + (box.size.height - size.height) / 2, size};
}

float shown_share(Time time, const Interval& span) {
  return std::min(progress(time, span.start, span.start + titling_style.fading),
                  1 - progress(time, span.end - titling_style.fading, span.end));
}

}  // namespace

std::optional<std::string> lack_of_font(std::string_view text) {
  const std::optional<char32_t> character = first_undrawable(text);
  if (!character) return std::nullopt;
  std::string shown;
  append_utf8(shown, *character);
  return fmt::format(
      "cannot draw '{}' (U+{:04X}), since no installed font has it; install one, such as fonts-noto", shown,
      static_cast<std::uint32_t>(*character));
}

Result<Titling> Titling::create(const Take& take, ImageSize size) {
  Titling titling(take, size);
  const Program& program = take.performance.program();
  if (!program.finishing) return titling;
  const Finishing& finishing = *program.finishing;
  std::string all_text = finishing.card ? finishing.card->title + finishing.card->text : "";
  if (finishing.logo) {
    const int side = std::min(size.width, size.height);
    titling.logo_ =
        scaled_plate(pixels_of(*finishing.logo), {std::max(side * titling_style.logo.width / 100, 1),
                                                  std::max(side * titling_style.logo.height / 100, 1)});
  }
  for (const Caption& caption : finishing.captions) {
    const std::string name = caption.on ? shown_name(program.actors[caption.on->index]) : "";
    all_text += name + caption.text;
    PlacedCaption placed{&caption, titling.span_of(caption), caption_plate(name, caption.text, size)};
    titling.place(placed);
    titling.captions_.push_back(std::move(placed));
  }
  for (const Actor& actor : program.actors) {
    for (const Cue& cue : actor.cues) {
      if (const auto* point = std::get_if<PointAction>(&cue.action);
          point != nullptr && point->target.point && spot_named(point->target.name))
        titling.pointings_.push_back(&cue);
    }
  }
  if (const std::optional<std::string> lack = all_text.empty() ? std::nullopt : lack_of_font(all_text))
    return Error{fmt::format("a caption or a card of '{}' {}", program.name, *lack)};
  return titling;
}

Interval Titling::span_of(const Caption& caption) const {
  if (!caption.on) return {caption.start, caption.end};
  const auto shows_face = [&](Time time) {
    const std::optional<Vector2> place =
        Lens(take_.cameras().camera_at(time))
            .place_of(take_.performance.presence(caption.on->index).eyes_at(time));
    return place && 2 * std::abs(place->x()) < aspect_of(size_) && 2 * std::abs(place->y()) < 1;
  };
  const Time length = caption.end - caption.start;
  std::vector<Time> cuts = take_.cameras().cuts();
  cuts.push_back(take_.performance.program().duration);
  Time start = caption.start;  // Of the run of shots that have shown the face so far.
  Time from = start;
  for (const Time cut : cuts) {
    if (cut <= from) continue;
    const bool is_shown = shows_face((from + cut) / 2);
    const Time end = is_shown ? cut : from;
    if (end - start >= length) return {start, start + length};
    if ((!is_shown || cut == cuts.back()) && end - start >= titling_style.least_naming) return {start, end};
    if (!is_shown) start = cut;
    if (start - caption.start > titling_style.latest_naming) break;
    from = cut;
  }
  return {caption.start, caption.end};
}

/// In whichever corner hides least of any face, slide or other caption while it is shown.
void Titling::place(PlacedCaption& placed) const {
  constexpr int moments = 12;
  using Box = Eigen::AlignedBox2f;
  const Caption& caption = *placed.caption;
  const Interval& span = placed.span;
  const Vector2 picture = extent_of(size_);
  std::vector<std::pair<Box, float>> kept_clear;
  float own_side = 0;
  for (int i = 0; i < moments; ++i) {
    const Time time = span.start + (span.end - span.start) * (2 * i + 1) / (2 * moments);
    const Lens lens(take_.cameras().camera_at(time));
    const auto pixel_of = [&](const Vector3& point) -> Vector2 {
      return picture / 2 + lens.place_of(point).value_or(Vector2(9, 9)) * picture.y();
    };
    for (const Id<Actor> actor :
         hides_stage(time) ? std::vector<Id<Actor>>() : cast_of(take_.performance.program())) {
      const Vector3 eyes = take_.performance.presence(actor.index).eyes_at(time);
      if (!take_.performance.ground(actor.index).is_present_at(time) || !lens.place_of(eyes)) continue;
      const Vector2 reach = Vector2::Constant(titling_style.head * lens.scale_at(eyes) * picture.y());
      kept_clear.emplace_back(Box(pixel_of(eyes) - reach, pixel_of(eyes) + reach), 4);
      if (caption.on == actor)
        own_side += std::clamp(2 * pixel_of(eyes).x() / picture.x() - 1, -1.0F, 1.0F) / moments;
    }
    if (const std::optional<LabelBox> box = slide_box(time)) {
      const Vector2 corner = Eigen::Vector2i(box->left, box->top).cast<float>();
      kept_clear.emplace_back(Box(corner, corner + extent_of(box->size)), 1);
    } else if (const Prop* screen = take_.cameras().slide_at(time).screen) {
      kept_clear.emplace_back(
          Box(pixel_of(point_on_screen(*screen, {0, 0})), pixel_of(point_on_screen(*screen, {1, 1}))), 1);
    }
  }
  const auto margin = static_cast<float>(share_of_side(size_, titling_style.margin));
  if (logo_)
    kept_clear.emplace_back(Box(Vector2(picture.x() - margin - extent_of(logo_->image.size).x(), 0),
                                Vector2(picture.x(), margin + extent_of(logo_->image.size).y())),
                            100);
  for (const PlacedCaption& other : captions_) {
    const Vector2 corner = Eigen::Vector2i(other.left, other.top).cast<float>();
    if (other.span.start < span.end && span.start < other.span.end)
      kept_clear.emplace_back(Box(corner, corner + extent_of(other.plate.image.size)), 100);
  }
  const Vector2 extent = extent_of(placed.plate.image.size);
  const float foot = picture.y() - (picture.x() < picture.y() ? titling_style.over_upright_subtitles
                                                              : titling_style.over_subtitles) *
                                       picture.minCoeff();
  const bool is_top_taken = take_.cameras().has_low_faces((span.start + span.end) / 2);
  float least = HUGE_VALF;
  for (const bool is_high : {false, true}) {
    for (const float side : {-1.0F, 1.0F}) {
      const Vector2 corner(side < 0 ? margin : picture.x() - margin - extent.x(), !is_high ? foot - extent.y()
                                                                                  : is_top_taken
                                                                                      ? picture.y() - foot
                                                                                      : margin);
      // All else being equal, it is low, and on the side of the one whom it names.
      float cost = (is_high ? 0.6F : 0) + 0.02F * side - 0.2F * side * own_side;
      for (const auto& [box, weight] : kept_clear) {
        const Box hidden = box.intersection(Box(corner, corner + extent));
        cost += hidden.isEmpty() ? 0 : weight * hidden.volume() / extent.prod();
      }
      if (cost >= least) continue;
      least = cost;
      std::tie(placed.left, placed.top) =
          std::pair(static_cast<int>(corner.x()), static_cast<int>(corner.y()));
    }
  }
}

bool Titling::hides_stage(Time time) const {
  const auto& finishing = take_.performance.program().finishing;
  return finishing && (finishing->card || take_.cameras().slide_at(time).layout == SlideLayout::full);
}

std::optional<LabelBox> Titling::slide_box(Time time) const {
  const SlideLayout layout = take_.cameras().slide_at(time).layout;
  const float aspect = aspect_of(take_.request.size);
  if (layout == SlideLayout::full) return LabelBox{0, 0, size_};
  if (layout == SlideLayout::room || !stacks_slides(aspect)) return std::nullopt;
  const auto row = [&](float share) { return static_cast<int>(std::lround(share * extent_of(size_).y())); };
  return LabelBox{
      0,
      row(StackedSlide::top(aspect)),
      {size_.width, std::max(row(StackedSlide::bottom(aspect)) - row(StackedSlide::top(aspect)), 1)}};
}

void Titling::draw_card(const Card& card, Image& image) {
  if (card_.pixels.empty()) {
    const bool has_words = !card.title.empty() || !card.text.empty();
    card_ = plain_image(size_, card.background.code);
    LabelBox words{0, 0, size_};
    if (card.image) {
      const int margin = has_words ? share_of_side(size_, 2 * titling_style.margin) : 0;
      const LabelBox room{
          margin,
          margin,
          {size_.width - 2 * margin,
           std::max((has_words ? size_.height * titling_style.over_titles / 100 : size_.height) - margin,
                    1)}};
      const Plate plate = scaled_plate(pixels_of(*card.image), room.size);
      const LabelBox box = centred_in(room, plate.image.size);
      paste(card_, plate, box.left, box.top);
      words.top = has_words ? box.top + box.size.height : 0;
      words.size.height -= words.top;
    }
    draw_titles(card_, words, card.title, card.text, card.background.code);
  }
  image = card_;
}

/// Returns where the slide itself has come to lie.
LabelBox Titling::draw_slide(const Prop& screen, const LabelBox& box, Image& image, Time time) {
  const Showing* showing = showing_at(screen.showings, time);
  paste(image, {plain_image({size_.width, box.top + box.size.height}, titling_style.round_slides)}, 0, 0);
  if (showing == nullptr || !showing->image) {
    draw_titles(image, box, showing != nullptr ? showing->text : "", "", titling_style.round_slides);
    return box;
  }
  if (std::exchange(slide_made_for_, {showing, box.size}) != std::pair(showing, box.size))
    slide_ = scaled_plate(pixels_of(*showing->image), box.size);
  const LabelBox own = centred_in(box, slide_.image.size);
  paste(image, slide_, own.left, own.top);
  return own;
}

void Titling::draw_highlights(const std::optional<LabelBox>& slide, Image& image, Time time) const {
  for (const Cue* cue : pointings_) {
    const Time ready = time_of(*cue, Point::ready);
    const float share = shown_share(time, {ready, cue->end + titling_style.highlight_stays});
    const Target& target = std::get<PointAction>(cue->action).target;
    const ScreenSpot spot = *spot_named(target.name);
    const Prop* screen = prop_named(take_.performance.program().scenery.get(), spot.screen);
    if (share == 0 || screen == nullptr || !screen->page ||
        showing_at(screen->showings, ready) != showing_at(screen->showings, time))
      continue;
    Vector2 pixel;
    float height = 0;
    if (slide) {
      pixel = Eigen::Vector2i(slide->left, slide->top).cast<float>() +
              spot.shares.cwiseProduct(extent_of(slide->size));
      height = take_.cameras().slide_at(time).screen->id == screen->id ? extent_of(slide->size).y() : 0;
    } else {
      const Camera camera = take_.cameras().camera_at(time);
      const std::optional<Vector2> place = Lens(camera).place_of(*target.point);
      if (!place || turned(on_floor(camera.eye - *target.point), -screen->heading).y() <= 0) continue;
      pixel = extent_of(size_) / 2 + *place * extent_of(size_).y();
      height = screen->page->size.y() * Lens(camera).scale_at(*target.point) * extent_of(size_).y();
    }
    // It closes in on the spot as it comes.
    draw_highlight(image, pixel.x(), pixel.y(),
                   titling_style.highlight * height *
                       (1.6F - 0.6F * ease(progress(time, ready, ready + titling_style.fading))),
                   share);
  }
}

void Titling::draw(Image& image, Time time) {
  const auto& finishing = take_.performance.program().finishing;
  if (!finishing) return;
  if (finishing->card) return draw_card(*finishing->card, image);
  if (hides_stage(time)) image = plain_image(size_, 0);
  std::optional<LabelBox> slide = slide_box(time);
  if (slide) slide = draw_slide(*take_.cameras().slide_at(time).screen, *slide, image, time);
  draw_highlights(slide, image, time);
  for (const PlacedCaption& each : captions_) {
    if (const float share = shown_share(time, each.span); share > 0)
      paste(image, each.plate, each.left, each.top, share);
  }
  // A slide has no corner to spare.
  const int margin = share_of_side(size_, titling_style.margin) * 2 / 3;
  if (logo_ && !hides_stage(time))
    paste(image, *logo_, size_.width - margin - logo_->image.size.width,
          margin + (slide ? slide->top + slide->size.height : 0));
}

}  // namespace troupe
