fanpose_layer(base
  SOURCES error.cpp files.cpp frame_range.cpp installation.cpp names.cpp text.cpp text_stream.cpp
  PUBLIC fmt::fmt
  PRIVATE PkgConfig::archive ${CMAKE_DL_LIBS})
