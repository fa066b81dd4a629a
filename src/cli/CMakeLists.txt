# Loading the libraries for images, video and networks takes longer than most graphs take to solve. So the
# commands that need them are a module that is loaded on demand.
add_library(fanpose_commands MODULE
  commands.cpp detect.cpp evaluate.cpp export.cpp fetch_models.cpp fit_layout.cpp inspect.cpp merge.cpp
  progress_bar.cpp recording_options.cpp summary.cpp synth.cpp train.cpp visualize.cpp)
target_link_libraries(fanpose_commands PRIVATE fanpose::fanpose CLI11::CLI11 nlohmann_json::nlohmann_json)

add_executable(fanpose main.cpp solve.cpp)
target_link_libraries(fanpose PRIVATE fanpose::mrf fanpose::plot CLI11::CLI11 nlohmann_json::nlohmann_json)
set_target_properties(fanpose PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
add_dependencies(fanpose fanpose_commands viewer)
