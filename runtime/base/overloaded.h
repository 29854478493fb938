#pragma once

namespace troupe {

/// One visitor for `std::visit`, made of a lambda for each case.
template <class... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};

template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

}  // namespace troupe
