#include "fanpose/pipeline/synth.h"

#include "fanpose/base/error.h"
#include "fanpose/io/calibration/calibration.h"
#include "fanpose/io/images/image_files.h"
#include "fanpose/io/results/poses_csv.h"
#include "fanpose/render/ray_caster.h"
#include "fanpose/render/room.h"
#include "fanpose/render/walker.h"

namespace fanpose {

void synthesize(const SynthRequest& request) {
  if (fs::exists(request.output) && !list_folder(request.output).empty())
    throw InputError(request.output, "is not empty; name a new folder");
  Random random(request.seed);
  const Walker walker(random);
  const std::vector<Shape> room = furnish_room(random);
  const std::vector<Camera> cameras = place_cameras(request.views, random);

  std::vector<std::optional<RayCaster>> casters(cameras.size());
  parallel_for(cameras.size(), [&](size_t view) {
    write_bytes(request.output / (cameras[view].name + ".cal"), format_cal(cameras[view]));
    casters[view].emplace(cameras[view], room);
  });

  const auto seconds_at = [&](size_t frame) { return static_cast<double>(frame) / request.fps; };
  parallel_for(request.frames, [&](size_t frame) {
    const std::vector<Shape> figure = walker.shapes(seconds_at(frame));
    parallel_for(cameras.size(), [&](size_t view) {
      write_image(request.output / cameras[view].name / fmt::format("im{:04}.jpg", frame),
                  casters[view].value().render(figure, request.grey));
    });
    request.on_frame(request.frames);
  });

  OutputFile truth(request.output / "truth.csv");
  truth.write(poses_csv_header(Walker::joint_names()));
  for (int frame = 0; frame < request.frames; ++frame)
    truth.write(poses_csv_row(frame, 0, walker.pose(seconds_at(frame))));
}

}  // namespace fanpose
