#include "fanpose/detection/network.h"

#include <map>
#include <mutex>
#include <sstream>

#include <fmt/ranges.h>
#include <opencv2/imgproc.hpp>
#include <openvino/runtime/core.hpp>

#include "fanpose/base/cpu_meter.h"
#include "fanpose/base/error.h"
#include "fanpose/base/installation.h"
#include "fanpose/base/text.h"

namespace fanpose {
namespace {

ov::Core& get_runtime() {
  static ov::Core core;
  return core;
}

std::shared_ptr<ov::Model> keep_outputs(const std::shared_ptr<ov::Model>& whole,
                                        const std::vector<std::string>& names, const fs::path& file) {
  std::map<std::string, ov::Output<ov::Node>> by_name;
  std::vector<std::string> known;
  for (const ov::Output<ov::Node>& output : whole->outputs()) {
    for (const std::string& name : output.get_names()) by_name.emplace(known.emplace_back(name), output);
  }
  ov::OutputVector kept;
  for (const std::string& name : names) {
    if (!by_name.contains(name))
      throw InputError(file, fmt::format("has no output '{}'; it has {}, so check its card", name,
                                         fmt::join(known, ", ")));
    kept.push_back(by_name.at(name));
  }
  return names.empty() ? whole : std::make_shared<ov::Model>(kept, whole->get_parameters());
}

/// Fixes the input to one image, since exported networks often leave the batch or the size open.
void fix_input(ov::Model& network, const NetworkInput& input, const fs::path& file) {
  const ov::PartialShape shape =
      network.inputs().size() == 1 ? network.input().get_partial_shape() : ov::PartialShape();
  if (shape.rank() != 4 || (shape[1] != 3 && shape[3] != 3) ||
      network.input().get_element_type() != ov::element::f32)
    throw InputError(file, "must take one colour image of 32-bit floats");
  const bool is_planar = shape[1] == 3;
  const auto side = [&](const ov::Dimension& dimension, int card_size) {
    if (dimension.is_static() ? card_size != 0 && dimension != card_size : card_size == 0)
      throw InputError(file,
                       fmt::format("takes the shape {}; give its card's input that size", shape.to_string()));
    return dimension.is_static() ? static_cast<int>(dimension.get_length()) : card_size;
  };
  const int width = side(shape[is_planar ? 3 : 2], input.width_px);
  const int height = side(shape[is_planar ? 2 : 1], input.height_px);
  const ov::PartialShape fixed =
      is_planar ? ov::PartialShape{1, 3, height, width} : ov::PartialShape{1, height, width, 3};
  if (shape != fixed) network.reshape(fixed);
}

/// Compiling takes half a second, so the result is kept in the user's cache. Without a cache that works, it
/// is only slower.
ov::CompiledModel compile_network(const fs::path& file, const NetworkInput& input,
                                  const std::vector<std::string>& outputs, const NetworkOptions& options) {
  const bool is_bf16 =
      options.allows_bf16 &&
      std::ranges::count(get_runtime().get_property("CPU", ov::device::capabilities), "BF16") > 0;
  // One core an inference is the most efficient, and gives the same bits for any number of threads.
  const ov::AnyMap properties = {
      ov::num_streams(options.threads), ov::inference_num_threads(options.threads),
      ov::hint::enable_cpu_pinning(false),
      ov::hint::inference_precision(is_bf16 ? ov::element::bf16 : ov::element::f32)};

  const std::string key =
      fmt::format("{} {} {} {} {} {} {}", compute_digest(read_bytes(file, kMaxLargeFileBytes)), outputs,
                  input.width_px, input.height_px, is_bf16, ov::get_openvino_version().buildNumber,
                  get_runtime().get_property("CPU", ov::device::full_name));
  const fs::path cached = cache_folder() / "compiled" / compute_digest(key);
  try {
    std::string bytes = read_bytes(cached, kMaxLargeFileBytes);
    if (const size_t end = bytes.size() - kDigestLength;
        bytes.ends_with(compute_digest(std::string_view(bytes).substr(0, end)))) {
      bytes.resize(end);
      std::istringstream blob(std::move(bytes));
      return get_runtime().import_model(blob, "CPU", properties);
    }
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): it is made below
  }
  const std::shared_ptr<ov::Model> network =
      keep_outputs(get_runtime().read_model(file.string()), outputs, file);
  fix_input(*network, input, file);
  ov::CompiledModel compiled = get_runtime().compile_model(network, "CPU", properties);
  try {
    std::ostringstream blob;
    compiled.export_model(blob);
    replace_file(cached, blob.str() + compute_digest(blob.view()));
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch)
  }
  return compiled;
}

}  // namespace

struct Network::Engine {
  ov::CompiledModel model;
  cv::Size size;
  bool is_planar = false;
  bool bgr = false;
  cv::Mat3f values_of_bytes = cv::Mat3f(1, 256);
  std::vector<Shape> output_shapes;
  std::mutex mutex;
  std::vector<ov::InferRequest> idle_requests;

  ov::InferRequest acquire_request() {
    const std::scoped_lock lock(mutex);
    if (idle_requests.empty()) return model.create_infer_request();
    ov::InferRequest request = std::move(idle_requests.back());
    idle_requests.pop_back();
    return request;
  }

  void release_request(ov::InferRequest request) {
    const std::scoped_lock lock(mutex);
    idle_requests.push_back(std::move(request));
  }
};

Network::Network(const fs::path& file, const NetworkInput& input, const std::vector<std::string>& outputs,
                 const NetworkOptions& options)
    : engine_(std::make_unique<Engine>()) {
  if (!fs::exists(file))
    throw InputError(file, "the network is missing; fanpose fetch-models gets those that come with fanpose");
  const CpuMeter::Scope loading(CpuMeter::networks);
  try {
    engine_->model = compile_network(file, input, outputs, options);
    const ov::Shape shape = engine_->model.input().get_shape();
    engine_->is_planar = shape[1] == 3;
    engine_->size = cv::Size_<size_t>(shape[engine_->is_planar ? 3 : 2], shape[engine_->is_planar ? 2 : 1]);
    for (const ov::Output<const ov::Node>& output : engine_->model.outputs()) {
      if (output.get_element_type() != ov::element::f32)
        throw InputError(
            file, "has an output that is not 32-bit floats; name the others in its card's output_names");
      std::erase(engine_->output_shapes.emplace_back(output.get_shape().begin(), output.get_shape().end()),
                 1);
    }
  } catch (const ov::Exception&) {
    throw InputError(file, "is damaged, or is not an ONNX or TFLite network with outputs of a fixed size");
  }
  engine_->bgr = input.bgr;
  for (int byte = 0; byte < 256; ++byte) {
    for (int colour = 0; colour < 3; ++colour)
      engine_->values_of_bytes(byte)[colour] =
          static_cast<float>((byte - input.mean[colour]) / input.deviation[colour]);
  }
}

Network::~Network() = default;

cv::Size Network::input_size() const { return engine_->size; }

const std::vector<Network::Shape>& Network::output_shapes() const { return engine_->output_shapes; }

std::vector<std::vector<float>> Network::run(const cv::Mat& image) const {
  CV_Assert(image.type() == CV_8UC3 && image.size() == engine_->size);
  ov::InferRequest request = engine_->acquire_request();
  cv::Mat ordered = engine_->bgr ? image : cv::Mat();
  if (!engine_->bgr) cv::cvtColor(image, ordered, cv::COLOR_BGR2RGB);
  void* tensor = request.get_input_tensor().data();
  cv::Mat values = engine_->is_planar ? cv::Mat() : cv::Mat(image.size(), CV_32FC3, tensor);
  cv::LUT(ordered, engine_->values_of_bytes, values);
  if (engine_->is_planar)
    cv::transpose(values.reshape(1, image.size().area()), cv::Mat(3, image.size().area(), CV_32F, tensor));
  {
    const CpuMeter::Scope inferring(CpuMeter::networks);
    request.infer();
  }

  std::vector<std::vector<float>> outputs;
  for (size_t index = 0; index < engine_->output_shapes.size(); ++index) {
    const ov::Tensor output = request.get_output_tensor(index);
    outputs.emplace_back(output.data<const float>(), output.data<const float>() + output.get_size());
  }
  engine_->release_request(std::move(request));
  return outputs;
}

}  // namespace fanpose
