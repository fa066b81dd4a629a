find_package(Python 3.15 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 REQUIRED)
pybind11_add_module(_native NO_EXTRAS detect.cpp module.cpp results.cpp solve.cpp tracker.cpp)
target_link_libraries(_native PRIVATE fanpose::fanpose)
set(package ${PROJECT_BINARY_DIR}/python/fanpose)
set_target_properties(_native PROPERTIES INSTALL_RPATH "$ORIGIN/lib/fanpose" LIBRARY_OUTPUT_DIRECTORY ${package})
foreach(file __init__.py _native.pyi)
  configure_file(fanpose/${file} ${package}/${file} COPYONLY)
endforeach()

# In a wheel, the package's folder is the prefix.
install(TARGETS _native DESTINATION . COMPONENT python EXCLUDE_FROM_ALL)
