#include "support/rig_formats.h"

#include <Eigen/Geometry>
#include <fmt/ranges.h>

namespace fanpose::test {
namespace {

std::string flat(const Eigen::MatrixXd& values, std::string_view separator = ", ") {
  return fmt::to_string(fmt::join(Eigen::VectorXd(values.transpose().reshaped()), separator));
}

std::string nested(const Eigen::MatrixXd& values) {
  std::vector<std::string> rows(values.rows());
  for (int row = 0; row < values.rows(); ++row) rows[row] = flat(values.row(row));
  return fmt::format("[[{}]]", fmt::join(rows, "], ["));
}

std::string yaml_matrix(const std::string& key, const Eigen::MatrixXd& values) {
  return fmt::format("{}: !!opencv-matrix\r\n  rows: {}\r\n  cols: {}\r\n  dt: d\r\n  data: [{}]\r\n", key,
                     values.rows(), values.cols(), flat(values));
}

std::string xml_matrix(const std::string& key, const Eigen::MatrixXd& values) {
  return fmt::format(
      "<{0} type_id=\"opencv-matrix\"><rows>{1}</rows><cols>{2}</cols><dt>d</dt><data>\n{3}</data></{0}>\n",
      key, values.rows(), values.cols(), flat(values, " "));
}

}  // namespace

std::map<std::string, std::map<std::string, std::string>> rig_in_every_format(
    std::span<const Camera> cameras) {
  std::map<std::string, std::map<std::string, std::string>> formats;
  std::vector<std::string> panoptic;
  std::vector<std::string> voxelpose;
  std::string qualisys;
  std::string vicon = "<Camera DEVICEID=\"99\" SYSTEM=\"MX\"/>";
  formats["easymocap"]["intri.yml"] = formats["easymocap"]["extri.yml"] =
      "%YAML:1.0\r\n---\r\nnames:\r\n  - 1\r\n";
  for (size_t index = 0; index < cameras.size(); ++index) {
    const auto& [name, width, height, k, lens, r, t] = cameras[index];
    const Eigen::RowVectorXd d = Eigen::RowVectorXd::Map(lens.coefficients.data(), 5);
    const Vector3d rvec = Eigen::AngleAxisd(r).angle() * Eigen::AngleAxisd(r).axis();
    const Vector3d centre = -r.transpose() * t;
    const Eigen::Quaterniond q(r);
    const std::string lens_toml =
        fmt::format("size = [{}, {},]\nmatrix = {}\ndistortions = [{}]\n", width, height, nested(k), flat(d));

    formats["pose2sim"]["calibration/Calib.toml"] +=
        fmt::format("[{0}]\nname = \"{0}\"\n{1}rotation = [{2}]\ntranslation = [{3}]\nfisheye = false\n",
                    name, lens_toml, flat(rvec), flat(t / 1000));
    formats["freemocap"]["x_camera_calibration.toml"] += fmt::format(
        "[cam_{}]\nname = \"{}\"\n{}rotation = [{}]\ntranslation = [{}]\nworld_position = [0, 0, 0]\n", index,
        name, lens_toml, flat(rvec), flat(t));
    formats["caliscope"]["camera_array.toml"] += fmt::format(
        "[cameras.{0}]\ncam_id = {0}\nrotation_count = 1\nignore = false\n{1}rotation = {2}\ntranslation = "
        "[{3}]\n",
        index + 1, lens_toml, nested(r), flat(t / 1000));
    formats["easymocap"]["intri.yml"] += yaml_matrix("K_" + name, k) + yaml_matrix("dist_" + name, d) +
                                         fmt::format("H_{0}: -1\r\nW_{0}: -1\r\n", name);
    formats["easymocap"]["extri.yml"] +=
        yaml_matrix("R_" + name, rvec) + yaml_matrix("Rot_" + name, r) + yaml_matrix("T_" + name, t / 1000);
    formats["opencv xml"][name + "/config.xml"] =
        "<?xml version=\"1.0\"?>\n<opencv_storage>" + xml_matrix("CameraMatrix", k) +
        xml_matrix("DistortionCoeffs", d) + xml_matrix("RotationVector", rvec) +
        xml_matrix("TranslationVector", t) + "</opencv_storage>";
    formats["opencv yaml"][name + ".yaml"] = "%YAML:1.0\n" + yaml_matrix("camera_matrix", k) +
                                             yaml_matrix("distortion_coefficients", d) + yaml_matrix("R", r) +
                                             fmt::format("T: [{}]\n", flat(t / 10));
    formats["colmap"]["sparse/0/cameras.txt"] +=
        fmt::format("# a camera\n{} FULL_OPENCV {} {} {} {} {} {} {} 0 0 0\n", index + 7, width, height,
                    k(0, 0), k(1, 1), k(0, 2) + 0.5, k(1, 2) + 0.5, flat(d, " "));
    formats["colmap"]["sparse/0/images.txt"] +=
        fmt::format("{} {} {} {} {} {} {} {}/000.png\n{}\n", index, q.w(), q.x(), q.y(), q.z(),
                    flat(t / 1000, " "), index + 7, name, index == 0 ? "" : "1.5 2.5 -1");
    panoptic.push_back(fmt::format(
        R"({{"name": "{}", "resolution": [{}, {}], "K": {}, "distCoef": [{}], "R": {}, "t": {}}})", name,
        width, height, nested(k), flat(d), nested(r), nested(t / 10)));
    voxelpose.push_back(fmt::format(
        R"("{}": {{"R": {}, "T": {}, "fx": {}, "fy": {}, "cx": {}, "cy": {}, "k": [[{}], [{}], [{}]], "p": [[{}], [{}]]}})",
        name, nested(r), nested(centre), k(0, 0), k(1, 1), k(0, 2), k(1, 2), d[0], d[1], d[4], d[2], d[3]));
    vicon += fmt::format(
        R"(<Camera DEVICEID="{}" SYSTEM="DV" SENSOR_SIZE="{} {}" PIXEL_ASPECT_RATIO="{}"><KeyFrames><KeyFrame FOCAL_LENGTH="{}" PRINCIPAL_POINT="{} {}" POSITION="{}" ORIENTATION="{}"/></KeyFrames></Camera>)",
        name, width, height, k(0, 0) / k(1, 1), k(0, 0), k(0, 2), k(1, 2), flat(centre, " "),
        flat(q.coeffs(), " "));

    qualisys += fmt::format(
        R"(<camera serial="{}" model="Miqus Video" active="1"><fov_video left="16" top="8" right="{}" bottom="{}"/><transform x="{}" y="{}" z="{}")",
        name, width + 15, height + 7, centre.x(), centre.y(), centre.z());
    for (int cell = 0; cell < 9; ++cell)
      qualisys += fmt::format(R"( r{}{}="{}")", cell / 3 + 1, cell % 3 + 1,
                              (cell < 3 ? 1 : -1) * r(cell / 3, cell % 3));
    qualisys += fmt::format(
        R"(/><intrinsic focalLengthU="{}" focalLengthV="{}" centerPointU="{}" centerPointV="{}" radialDistortion1="{}" radialDistortion2="{}" radialDistortion3="{}" tangentalDistortion1="{}" tangentalDistortion2="{}"/></camera>)",
        64 * k(0, 0), 64 * k(1, 1), 64 * (k(0, 2) + 16), 64 * (k(1, 2) + 8), d[0], d[1], d[4], d[2], d[3]);
  }
  formats["panoptic"]["calibration_walk.json"] =
      fmt::format(R"({{"cameras": [{}]}})", fmt::join(panoptic, ","));
  formats["voxelpose"]["calibration_shelf.json"] = fmt::format("{{{}}}", fmt::join(voxelpose, ","));
  formats["qualisys"]["lab.qca.txt"] =
      "<calibration><cameras><camera serial=\"9\" model=\"Arqus\"/>" + qualisys + "</cameras></calibration>";
  formats["vicon"]["walk.xcp"] = "<Cameras>" + vicon + "</Cameras>";
  return formats;
}

}  // namespace fanpose::test
