fanpose_layer(forest
  SOURCES channels.cpp forest.cpp growing.cpp kernels.cpp tree.cpp
  PUBLIC fanpose::base opencv::core
  PRIVATE opencv::imgproc PkgConfig::highway)
set_source_files_properties(kernels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
