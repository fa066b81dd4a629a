# A library for each family of formats, so that a change to one does not compile the others.
function(fanpose_io name)
  cmake_parse_arguments(ARG "" "" "SOURCES;PUBLIC;PRIVATE" ${ARGN})
  list(TRANSFORM ARG_SOURCES PREPEND ${name}/)
  fanpose_layer(io_${name} SOURCES ${ARG_SOURCES} PUBLIC fanpose::scene fanpose::timing ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE})
endfunction()

fanpose_io(text
  SOURCES csv.cpp json_file.cpp word_reader.cpp xml_file.cpp yaml_file.cpp
  PUBLIC nlohmann_json::nlohmann_json PkgConfig::yaml pugixml::pugixml)
fanpose_io(calibration
  SOURCES cal.cpp camera_fields.cpp colmap.cpp json_rigs.cpp opencv.cpp qualisys.cpp toml.cpp vicon.cpp
  PRIVATE fanpose::io_text PkgConfig::toml)
fanpose_io(images
  SOURCES image_directory.cpp image_files.cpp video.cpp video_decoder.cpp video_writer.cpp
  PUBLIC opencv::core
  PRIVATE PkgConfig::ffmpeg)
add_library(fanpose_image_codecs MODULE images/image_codecs.cpp)
target_include_directories(fanpose_image_codecs PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(fanpose_image_codecs PRIVATE opencv::core opencv::imgcodecs)
file(GLOB keypoint_formats CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/keypoints keypoints/formats/*.cpp)
fanpose_io(keypoints SOURCES keypoint_format.cpp keypoint_table.cpp ${keypoint_formats} PRIVATE fanpose::io_text)
fanpose_io(mocap
  SOURCES amc.cpp bvh.cpp c3d_reader.cpp c3d_writer.cpp export_format.cpp gltf.cpp trc.cpp
  PRIVATE fanpose::io_text)
fanpose_io(humaneva
  SOURCES joints.cpp mat_file.cpp take.cpp
  PRIVATE fanpose::io_mocap fanpose::io_text PkgConfig::matio)
fanpose_io(models
  SOURCES
    forest_file.cpp joint_map_yaml.cpp layout_yaml.cpp model_folder.cpp network_card_yaml.cpp network_files.cpp
    skeleton_yaml.cpp
  PUBLIC fanpose::forest fanpose::io_text
  PRIVATE PkgConfig::archive PkgConfig::curl PkgConfig::ffmpeg ZLIB::ZLIB)
fanpose_io(results
  SOURCES
    batch_yaml.cpp chunk_file.cpp file_manifest.cpp frames_jsonl.cpp poses_csv.cpp result_directory.cpp run_yaml.cpp
    shard_directory.cpp staged_results.cpp
  PRIVATE fanpose::io_models)
fanpose_io(recording
  SOURCES
    camera_pairing.cpp capture.cpp file_format.cpp find_calibration.cpp humaneva_recording.cpp image_size.cpp
    multi_view_reader.cpp open_recording.cpp point_layout.cpp recording.cpp recording_files.cpp source_location.cpp
    view_pairing.cpp
  PUBLIC
    fanpose::io_calibration fanpose::io_humaneva fanpose::io_images fanpose::io_keypoints fanpose::parallel
    fanpose::timing)
