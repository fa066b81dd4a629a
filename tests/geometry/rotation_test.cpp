#include "fanpose/geometry/rotation.h"

#include "fanpose/base/random.h"
#include "support/files.h"

namespace fanpose::test {
namespace {

TEST(ShortestRotation, MapsOneDirectionToTheOtherByTheAngleBetweenThem) {
  Random random(1);
  const auto sample_vector = [&] {
    return Eigen::Vector3d(random.uniform(-3, 3), random.uniform(-3, 3), random.uniform(-3, 3));
  };
  for (int trial = 0; trial < 50; ++trial) {
    const Eigen::Vector3d from = sample_vector();
    for (const Eigen::Vector3d& to : {sample_vector(), Eigen::Vector3d(2 * from), Eigen::Vector3d(-from)}) {
      const Eigen::Quaterniond rotation = compute_shortest_rotation(from, to);
      EXPECT_LT((rotation * from.normalized() - to.normalized()).norm(), 1e-9);
      EXPECT_NEAR(Eigen::AngleAxisd(rotation).angle(), std::atan2(from.cross(to).norm(), from.dot(to)), 1e-9);
    }
  }
}

}  // namespace
}  // namespace fanpose::test
