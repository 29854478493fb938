#include "player/film/drawing_thread.h"

namespace troupe {

Result<std::unique_ptr<DrawingThread>> DrawingThread::create(ImageSize size, const StageSetting& setting,
                                                             Lane lane) {
  using Made = Result<std::unique_ptr<Renderer>>;
  std::unique_ptr<DrawingThread> drawing(new DrawingThread);
  std::promise<Result<>> started;
  std::future<Result<>> start = started.get_future();
  // An OpenGL context is made, used and destroyed on one thread.
  auto work = [&, self = drawing.get(),
               started = std::move(started)](const std::stop_token& closing) mutable {
    std::optional<Made> renderer;
    try {
      renderer = Renderer::create(size, setting, lane);
    } catch (...) {
      started.set_exception(std::current_exception());
      return;
    }
    started.set_value(*renderer ? Result<>() : renderer->error());
    if (*renderer) self->serve(***renderer, closing);
  };
  drawing->thread_ = std::jthread(std::move(work));
  if (const Result<> status = start.get(); !status) return status.error();
  return drawing;
}

std::future<Image> DrawingThread::draw(PictureOrder order, Image spare) {
  Task task([order = std::move(order), image = std::move(spare)](Renderer& renderer) mutable {
    renderer.draw(order.camera, order.poses, {order.time, order.props, order.absent, order.secondary}, image);
    return std::move(image);
  });
  std::future<Image> picture = task.get_future();
  const std::lock_guard lock(mutex_);
  tasks_.push_back(std::move(task));
  changed_.notify_one();
  return picture;
}

void DrawingThread::serve(Renderer& renderer, const std::stop_token& closing) {
  while (true) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, closing, [&] { return !tasks_.empty(); });
    if (closing.stop_requested()) return;
    Task task = std::move(tasks_.front());
    tasks_.pop_front();
    lock.unlock();
    task(renderer);
  }
}

}  // namespace troupe
