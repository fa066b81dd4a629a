#include "fanpose/io/recording/camera_pairing.h"

#include "fanpose/base/names.h"
#include "support/files.h"

namespace fanpose::test {
namespace {

std::vector<std::optional<size_t>> paired(const std::vector<std::string>& cameras,
                                          const std::vector<fs::path>& footage) {
  return pair_cameras(cameras, footage);
}

TEST(CameraPairing, GoesByNameAndNeverByOrder) {
  EXPECT_THAT(paired({"cam_01", "cam_02", "cam_10"}, {"CAM10.mp4", "Cam 2.MP4", "cam1.mp4"}),
              ElementsAre(2, 1, 0));
  EXPECT_THAT(paired({"C1", "BW1"}, {"Walking_1_(BW1).avi", "Walking_1_(C1).avi"}), ElementsAre(1, 0));
  EXPECT_THAT(paired({"int_cam01_img", "int_cam02_img"}, {"videos/cam02.mp4", "videos/cam01.mp4"}),
              ElementsAre(1, 0));
  EXPECT_THAT(paired({"Cam0", "Cam1"}, {"Cam1/walk.mov", "Cam0/walk.mov"}), ElementsAre(1, 0));
  EXPECT_THAT(paired({"Camera1", "Camera2"}, {"02", "01"}), ElementsAre(1, 0));
  EXPECT_THAT(paired({"cam1", "cam2"}, {"pose/cam1_pose.mp4", "videos/cam1.mp4"}),
              ElementsAre(1, std::nullopt));
}

TEST(CameraPairing, AnAmbiguousMatchIsAnError) {
  EXPECT_THAT([] { paired({"cam1"}, {"cam1_walk.mp4", "cam1_run.mp4"}); },
              throws_input_error("cam1_walk.mp4", "cam1_run.mp4"));
  EXPECT_THAT([] { paired({"cam1", "CAM_01"}, {"cam1.mp4"}); }, throws_input_error("cam1", "CAM_01"));
}

}  // namespace
}  // namespace fanpose::test
