#include "cli/commands.h"
#include "player/film/film.h"
#include "player/film/joining.h"
#include "player/window/window.h"

int main(int argc, char** argv) {
  return troupe::run({argv, static_cast<std::size_t>(argc)}, troupe::write_pictures, troupe::join_video,
                     troupe::window::open);
}
