#include "runtime/figure/body_parts.h"
#include "runtime/figure/finishes.h"
#include "runtime/figure/headscarf.h"
#include "runtime/figure/top_cut.h"
#include "runtime/figure/workwear.h"

namespace troupe {
namespace {

/// How far down the lapels of a jacket or a coat meet.
constexpr float lapels_meet = 0.24F;

void add_buttoned_front(Tailor& tailor, const Finish& cloth, bool shows_buttons) {
  const float hem = tailor.hem();
  tailor.lay(tailor.rectangle({-0.011F, 0.002F}, {0.011F, hem}), 0.002F, shaded(cloth, 0.86F));
  for (int i = shows_buttons ? 0 : 4; i < 5; ++i)
    tailor.add_button(std::lerp(0.05F, hem - 0.05F, static_cast<float>(i) / 4), white_cloth());
}

void add_badge(Tailor& tailor) {
  tailor.lay(tailor.rectangle({0.048F, 0.100F}, {0.102F, 0.124F}), 0.003F, white_cloth());
  tailor.lay(tailor.rectangle({0.055F, 0.109F}, {0.095F, 0.115F}), 0.004F, cloth_finish({0xe8823a}));
}

/// Lapels round an opening in which `under` shows, and buttons from there down to `foot`.
void add_lapels(Tailor& tailor, const Finish& cloth, const Finish& lapel, const Finish& under, float foot) {
  tailor.lay(
      tailor.panel({{-0.003F, lapels_meet}, {0.003F, lapels_meet}, {0.060F, -0.04F}, {-0.060F, -0.04F}}),
      0.0025F, under);
  tailor.lay_on_both_sides(
      tailor.panel({{-0.001F, lapels_meet}, {0.006F, lapels_meet}, {0.088F, 0.056F}, {0.038F, 0.040F}}),
      0.007F, lapel);
  tailor.lay_on_both_sides(
      tailor.panel({{0.038F, 0.042F}, {0.074F, 0.052F}, {0.088F, -0.04F}, {0.057F, -0.04F}}), 0.004F, lapel);
  tailor.lay(tailor.rectangle({-0.002F, lapels_meet}, {0.001F, foot}), 0.001F, shaded(cloth, 0.4F));
  for (const float down : {lapels_meet + 0.025F, lapels_meet + 0.1F})
    tailor.add_button(down, shaded(cloth, 0.25F));
}

void add_tie(Tailor& tailor, const Appearance& looks, bool is_behind_lapels) {
  const Finish silk{linear(looks.tie_colour), 0.12F, 0};
  if (looks.tie == Necktie::bow) {
    tailor.lay_on_both_sides(tailor.panel({{0, 0.019F}, {0.040F, 0.033F}, {0.040F, 0.002F}, {0, 0.011F}}),
                             0.016F, silk);
    tailor.lay(tailor.rectangle({-0.007F, 0.008F}, {0.007F, 0.023F}), 0.020F, shaded(silk, 0.8F));
    return;
  }
  const float tip = 0.8F * tailor.hem();
  Mesh blade = tailor.panel({{0, tip},
                             {0.025F, tip - 0.028F},
                             {0.018F, 0.10F},
                             {0.007F, 0.022F},
                             {-0.007F, 0.022F},
                             {-0.018F, 0.10F},
                             {-0.025F, tip - 0.028F}});
  if (is_behind_lapels)
    blade = tailor.trimmed(
        blade, {[](const Vector3& at) { return 0.24F * (lapels_meet - at.y()) - std::abs(at.x()); }});
  tailor.lay(blade, 0.0045F, silk);
  tailor.lay(tailor.panel({{-0.007F, 0.026F}, {0.007F, 0.026F}, {0.014F, -0.003F}, {-0.014F, -0.003F}}),
             0.009F, shaded(silk, 0.85F));
  if (looks.tie != Necktie::striped) return;
  for (float down = 0.045F; down < tip; down += 0.034F) {
    const auto below = [&](const Vector3& at) { return at.y() + 0.7F * at.x() - down; };
    tailor.lay(tailor.trimmed(blade, {below, [&](const Vector3& at) { return 0.009F - below(at); }}), 0.0053F,
               blend(silk, white_cloth(), 0.7F));
  }
}

/// The collar or the neckband of the top. A tie needs a collar, whatever the top is.
void add_top_neck(Tailor& tailor, const Appearance& looks, bool is_under_coat) {
  if (looks.hat == Hat::headscarf) return;
  const Finish cloth = cloth_finish(looks.top_colour);
  if (looks.top == Top::shirt || (looks.top == Top::jacket && is_under_coat)) {
    tailor.add_collar(blend(cloth, white_cloth(), 0.08F));
  } else if (looks.top == Top::uniform || looks.top == Top::jacket || looks.tie != Necktie::none) {
    tailor.add_collar(white_cloth());
  } else {
    tailor.add_neckband(looks.top == Top::tshirt ? white_cloth() : shaded(cloth, 0.75F));
  }
}

void trim_top(Tailor& tailor, const Appearance& looks) {
  const Finish cloth = cloth_finish(looks.top_colour);
  add_top_neck(tailor, looks, false);
  if (looks.top == Top::shirt || looks.top == Top::uniform)
    add_buttoned_front(tailor, cloth, looks.tie == Necktie::none || looks.tie == Necktie::bow);
  if (looks.top == Top::uniform) add_badge(tailor);
  if (looks.top == Top::jacket) add_lapels(tailor, cloth, shaded(cloth, 0.62F), white_cloth(), tailor.hem());
  if (looks.tie != Necktie::none) add_tie(tailor, looks, looks.top == Top::jacket);
}

/// A suit's jacket or a lab coat, with the top showing between its lapels.
void trim_coat(Tailor& tailor, const Appearance& looks, const Finish& cloth) {
  const bool is_suit = looks.outfit == Outfit::suit;
  const float hips = tailor.down_to(TrunkLevel::hips);
  add_top_neck(tailor, looks, true);
  add_lapels(tailor, cloth, shaded(cloth, is_suit ? 0.66F : 0.9F), cloth_finish(looks.top_colour),
             hips - 0.05F);
  if (looks.tie != Necktie::none) add_tie(tailor, looks, true);
  tailor.add(lining_of(tailor.piece({[&](const Vector3& at) { return at.y() - hips + 0.04F; },
                                     [](const Vector3& at) { return 0.3F - std::abs(at.x()); }}),
                       0.001F));
  if (is_suit) {
    tailor.lay_on_both_sides(tailor.rectangle({0.066F, hips - 0.075F}, {0.136F, hips - 0.058F}), 0.003F,
                             shaded(cloth, 0.75F));
  } else {
    tailor.lay_on_both_sides(tailor.rectangle({0.056F, hips - 0.06F}, {0.140F, hips + 0.05F}), 0.003F,
                             shaded(cloth, 0.92F));
    add_pen_pocket(tailor, cloth);
  }
}

/// A dress or scrubs: a binding round the low neck.
void trim_low_neck(Tailor& tailor, const TopCut& cut, const Mesh& top, float width) {
  if (!cut.opening) return;
  const Mesh near = cut_out(top, [&](const Vector3& at) { return cut.opening(at) + width; });
  tailor.lay(cut_out(near, [&](const Vector3& at) { return 0.1F * width - cut.opening(at); }), 0.002F,
             shaded(cut.cloth, 0.7F));
}

}  // namespace

Mesh trimmings_mesh(const Appearance& looks, const Proportions& body, const Mesh& top, Detail detail) {
  const TopCut cut = top_cut_of(looks, body);
  const Finish outfit = cloth_finish(looks.outfit_colour);
  Tailor tailor(body, top, detail);
  switch (looks.outfit) {
    case Outfit::none: trim_top(tailor, looks); break;
    case Outfit::suit:
    case Outfit::lab_coat: trim_coat(tailor, looks, outfit); break;
    case Outfit::dress: trim_low_neck(tailor, cut, top, 0.008F * body.scale); break;
    case Outfit::scrubs:
      trim_low_neck(tailor, cut, top, 0.020F * body.scale);
      add_pen_pocket(tailor, outfit);
      tailor.lay_on_both_sides(
          tailor.rectangle({0.040F, tailor.hem() - 0.10F}, {0.115F, tailor.hem() - 0.02F}), 0.003F,
          shaded(outfit, 0.88F));
      break;
    case Outfit::apron:
      trim_top(tailor, looks);
      add_apron(tailor, outfit, body, detail);
      break;
    case Outfit::safety_vest:
      trim_top(tailor, looks);
      add_safety_vest(tailor, outfit, body);
      break;
  }
  if (looks.hat == Hat::headscarf) add_cowl(tailor, looks, body, detail);
  return tailor.result();
}

}  // namespace troupe
