#include "compiler/designs/builder.h"

#include <fmt/core.h>

#include "runtime/base/limits.h"
#include "runtime/base/text.h"

namespace troupe {
namespace {

constexpr std::size_t most_steps = 200'000;

SearchPath folder_of(const XmlElement& element) { return {element.name_span.file->path().parent_path()}; }

const XmlElement* local_design(const XmlElement& file, const XmlValue& name) {
  for (const XmlElement& local : file.children_named("Design")) {
    if (local.text_or("name") == name.text) return &local;
  }
  return nullptr;
}

}  // namespace

Vector3 Workshop::Builder::size_for(const XmlElement& design, const Vector3& asked) {
  Vector3 size = scope_.size(design);
  const std::string scale = design.text_or("scale");
  const Eigen::Index linked = scale == "even" ? 3 : scale == "face" ? 2 : 0;
  for (Eigen::Index i = 0; i < linked; ++i) {
    if (asked[i] == 0 || size[i] == 0) continue;
    const float factor = asked[i] / size[i];
    size.array() *= Eigen::Array3f(factor, factor, linked == 3 ? factor : 1);
    break;
  }
  return (asked.array() > 0).select(asked, size);
}

void Workshop::Builder::take_options(const XmlElement& design, const DesignOrder& order) {
  std::vector<std::string> names;
  for (const XmlElement& option : design.children_named("Option")) {
    const XmlValue* name = option.value("name");
    if (name == nullptr) continue;
    const auto given =
        std::ranges::find_if(order.options, [&](const auto& each) { return each.first.text == name->text; });
    scope_.give(name->text, given != order.options.end() ? given->second : scope_.exact(option, "value", 0));
    names.push_back(name->text);
  }
  for (const auto& [name, value] : order.options) {
    if (std::ranges::count(names, name.text) > 0) continue;
    if (Diagnostic* unknown = scope_.report(
            Code::bad_formula, name.span, fmt::format("that design has no option '{}'", excerpt(name.text))))
      unknown->suggest(name.span, name.text, names);
  }
}

Vector3 Workshop::Builder::add_design(const XmlElement& design, const XmlElement& file,
                                      const DesignOrder& order, Site site) {
  if (workshop_.depth_ == limits::import_depth) {
    scope_.report(Code::limit_exceeded, design.name_span,
                  "designs use each other past the limit of 16 deep here");
    workshop_.steps_ = most_steps + 1;
    return Vector3::Zero();
  }
  const DesignScope::Level level(scope_, true);
  scope_.give("handy", order.is_handy ? 1 : 0);
  scope_.give("lift", order.lift);
  Vector3 size = size_for(design, order.size);
  scope_.give("w", size.x());
  scope_.give("h", size.y());
  scope_.give("d", size.z());
  site.colour = order.colour ? *order.colour : scope_.colour(design, "colour", site.colour);
  scope_.give("colour", site.colour.code);
  scope_.give("trim", (order.trim ? *order.trim : scope_.colour(design, "trim", site.colour)).code);
  take_options(design, order);
  site.file = &file;
  site.id = order.id;
  ++workshop_.depth_;
  add_children(design, site);
  --workshop_.depth_;
  return size;
}

bool Workshop::Builder::may_go_on(const XmlElement& element) {
  if (workshop_.steps_ == most_steps)
    scope_.report(Code::limit_exceeded, element.name_span,
                  "with its repeats, this is past the limit of 200,000 elements");
  return ++workshop_.steps_ <= most_steps;
}

void Workshop::Builder::add_children(const XmlElement& parent, const Site& site) {
  const DesignScope::Level level(scope_);
  for (const XmlElement& child : parent.children) {
    if (!may_go_on(child)) return;
    if (const XmlValue* name = child.name == "Let" ? child.value("name") : nullptr) {
      scope_.give(name->text, scope_.exact(child, "value", 0));
    } else if (child.name != "Design" && child.name != "Option") {
      add_repeats(child, site);
    }
  }
}

void Workshop::Builder::add_repeats(const XmlElement& element, const Site& site) {
  const auto count = std::llround(scope_.exact(element, "count", 1));
  const XmlValue* index = element.value("index");
  for (std::int64_t i = 0; i < count && (i == 0 || may_go_on(element)); ++i) {
    const DesignScope::Level level(scope_);
    if (element.value("count") != nullptr) {
      scope_.give(index != nullptr ? std::string_view(index->text) : "i", static_cast<double>(i));
      if (index == nullptr) scope_.give("n", static_cast<double>(count));
    }
    if (scope_.exact(element, "if", 1) != 0) add(element, site_of(element, site));
  }
}

Workshop::Builder::Site Workshop::Builder::site_of(const XmlElement& element, Site site) {
  site.origin = site.point(scope_.point(element, "at"));
  if (site.origin.cwiseAbs().maxCoeff() > limits::coordinate / 2) {
    scope_.report(Code::limit_exceeded, element.name_span,
                  "this is past the limit of 5,000 m from the middle");
    site.origin.setZero();
  }
  for (const auto& [name, axis] : {std::pair("turn", 1), {"tip", 0}, {"roll", 2}}) {
    if (element.value(name) != nullptr)
      site.rotation *= turn_about(Vector3::Unit(axis), radians(scope_.number(element, name, 0)));
  }
  site.colour = scope_.colour(element, "colour", site.colour);
  site.glow = std::clamp(scope_.number(element, "glow", site.glow), 0.0F, 1.0F);
  site.gloss = std::clamp(scope_.number(element, "gloss", site.gloss), 0.0F, 1.0F);
  return site;
}

void Workshop::Builder::add(const XmlElement& element, Site site) {
  using Adder = void (Builder::*)(const XmlElement&, const Site&);
  constexpr std::array<std::pair<std::string_view, Adder>, 9> adders = {{{"Group", &Builder::add_children},
                                                                         {"Use", &Builder::add_use},
                                                                         {"Prop", &Builder::add_prop},
                                                                         {"Place", &Builder::add_place},
                                                                         {"Obstacle", &Builder::add_obstacle},
                                                                         {"Top", &Builder::add_top},
                                                                         {"Grip", &Builder::add_grip},
                                                                         {"Page", &Builder::add_page},
                                                                         {"Lamp", &Builder::add_lamp}}};
  const auto* adder = std::ranges::find(adders, element.name, &std::pair<std::string_view, Adder>::first);
  if (adder != adders.end()) {
    (this->*adder->second)(element, site);
  } else if (element.name == "Wall") {
    site.wall = built.structure.walls.size();
    built.structure.walls.emplace_back(site.rotation * Vector3::UnitZ(), site.origin);
    add_children(element, site);
  } else if (element.name == "Hinge") {
    add_hinge(element, site);
  } else if (element.name == "Light") {
    add_light(element);
  } else if (const std::optional<SolidForm> form = find_name(solid_form_names, lower_case(element.name))) {
    add_solid(*form, element, site);
  }
}

DesignOrder Workshop::Builder::order_of(const XmlElement& element, const Site& site) {
  const XmlValue* id = element.value("id");
  DesignOrder order{.id = id != nullptr ? scope_.filled_in(*id, site.id) : "",
                    .size = scope_.size(element),
                    .options = scope_.options(element),
                    .lift = site.origin.y()};
  if (element.value("colour") != nullptr) order.colour = site.colour;
  if (element.value("trim") != nullptr) order.trim = scope_.colour(element, "trim", {});
  return order;
}

void Workshop::Builder::add_use(const XmlElement& element, const Site& site) {
  const XmlValue* set = element.value("set");
  const XmlValue* name = element.value("design");
  if ((set == nullptr) == (name == nullptr)) {
    if (!element.faulty)
      scope_.report(Code::missing_attribute, element.name_span, "<Use> takes either a 'design' or a 'set'");
    return;
  }
  if (const XmlElement* local = name != nullptr ? local_design(*site.file, *name) : nullptr) {
    add_design(*local, *site.file, order_of(element, site), site);
    return;
  }
  DesignFiles& files = workshop_.files_;
  const auto find = [&](const SearchPath& folders) {
    return set != nullptr ? files.set(*set, folders) : files.design(*name, folders);
  };
  const XmlElement* design = find(folder_of(element));
  // A user's file may build on the library's of the same name.
  if (design != nullptr && design->name_span.file->path() == element.name_span.file->path())
    design = find({});
  if (design != nullptr) add_design(*design, *design, order_of(element, site), site);
}

void Workshop::Builder::add_prop(const XmlElement& element, const Site& site) {
  if (prop_ != nullptr) {
    scope_.report(Code::conflicting_values, element.name_span,
                  "a prop cannot hold another; write <Use> to make it a part");
    return;
  }
  const XmlValue* kind = element.value("kind");
  if (kind == nullptr) return;
  const XmlElement* local = local_design(*site.file, *kind);
  const XmlElement* design = local != nullptr ? local : workshop_.files_.design(*kind, folder_of(element));
  if (design == nullptr) return;
  BuiltProp made =
      workshop_.build_prop(*design, local != nullptr ? *site.file : *design, order_of(element, site));
  Prop& prop = made.prop;
  if (prop.id.empty() ||
      std::ranges::any_of(built.props, [&](const BuiltProp& each) { return each.prop.id == prop.id; })) {
    scope_.report(Code::duplicate_id, element.name_span,
                  "each prop needs an id of its own, such as chair{i + 1}");
    return;
  }
  prop.position = site.origin;
  prop.heading = site.placement().heading;
  if (const XmlValue* text = element.value("text")) {
    if (!prop.page)
      scope_.report(Code::conflicting_values, text->span, "this kind of prop has no page to show text on");
    prop.showings.push_back({.text = text->text});
  }
  if (site.wall) {
    // A door is hidden with its wall.
    const Wall& wall = built.structure.walls[*site.wall];
    for (Solid& solid : prop.structure.solids) solid.wall = prop.structure.walls.size();
    prop.structure.walls.emplace_back(turn_about(Vector3::UnitY(), -prop.heading) * wall.normal(),
                                      wall.signedDistance(prop.position));
  }
  built.props.push_back(std::move(made));
}

}  // namespace troupe
