fanpose_layer(report
  SOURCES batch_index.cpp pictures.cpp report_folder.cpp report_statistics.cpp statistics_json.cpp
  PUBLIC fanpose::evaluation fanpose::io_results nlohmann_json::nlohmann_json opencv::core
  PRIVATE opencv::imgproc PkgConfig::ffmpeg)
