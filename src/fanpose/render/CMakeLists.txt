fanpose_layer(render
  SOURCES figure.cpp overlay.cpp panel.cpp ray_caster.cpp room.cpp shape.cpp walker.cpp
  PUBLIC fanpose::scene opencv::core
  PRIVATE opencv::imgproc)
