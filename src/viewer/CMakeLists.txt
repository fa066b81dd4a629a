file(GLOB sources CONFIGURE_DEPENDS *.css *.html *.ts)
set(viewer ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/viewer)
add_custom_command(OUTPUT ${viewer}/report.html
  COMMAND ${PROJECT_SOURCE_DIR}/tools/build-viewer ${viewer}
  DEPENDS ${sources} ${PROJECT_SOURCE_DIR}/package-lock.json
  VERBATIM)
add_custom_target(viewer DEPENDS ${viewer}/report.html)
