# A project of your own, built against an installed fanpose: cmake -B build -DCMAKE_PREFIX_PATH=PREFIX
cmake_minimum_required(VERSION 4.4)
project(fanpose_examples LANGUAGES CXX)

find_package(fanpose REQUIRED)
add_executable(colouring colouring.cpp)
target_link_libraries(colouring PRIVATE fanpose::mrf)

find_package(fanpose REQUIRED COMPONENTS detection)
add_executable(count_people count_people.cpp)
target_link_libraries(count_people PRIVATE fanpose::fanpose)
