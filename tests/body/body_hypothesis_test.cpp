#include "fanpose/body/body_hypothesis.h"

#include "support/files.h"
#include "support/scene.h"

namespace fanpose::test {
namespace {

TEST(BodyHypothesis, OneWildJointDoesNotChangeTheStature) {
  Pose pose = Scene().walker.pose(0);
  const double true_stature = pose.back().value().z();
  pose[default_skeleton().find("l_wrist").value()] = Vector3d(9000, 0, 0);
  const BodyHypothesis body = fit_body_hypothesis(pose, default_skeleton()).value();
  EXPECT_NEAR(body.stature, true_stature, 0.04 * true_stature);
  EXPECT_GT(body.up.z(), 0.99);
  pose[0].reset();
  EXPECT_FALSE(fit_body_hypothesis(pose, default_skeleton()));
}

TEST(BodyPlane, MeasuresInStaturesAlongTheSpineFromAnyDistance) {
  const BodyHypothesis lying{{0, 0, 0}, {1, 0, 0}, 2};
  for (const Vector3d& eye : {Vector3d(0, 3, 0), Vector3d(0, 0, -50)}) {
    const Vector2d place = BodyPlane(lying, eye).locate({eye, (Vector3d(1, 0, 0) - eye).normalized()});
    EXPECT_LT((place - Vector2d(0, 0.5)).norm(), 1e-12);
  }
}

}  // namespace
}  // namespace fanpose::test
