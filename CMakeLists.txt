cmake_minimum_required(VERSION 3.25)
project(blaswatch VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Release, Debug or RelWithDebInfo" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
# Installed programs go on finding the libraries that they were built with.
option(CMAKE_INSTALL_RPATH_USE_LINK_PATH "Keep the libraries' folders in installed programs" ON)
# Else CMake pads the search path with empty entries, which the loader reads as the current folder.
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)

option(BLASWATCH_WERROR "Treat warnings as errors" OFF)
include(CTest)
include(GNUInstallDirs)

# cpp-httplib asks for this later, which would change the flags at the second run of CMake.
set(THREADS_PREFER_PTHREAD_FLAG ON)
find_package(Threads REQUIRED)
find_path(BOOST_INCLUDE_DIR boost/json.hpp REQUIRED)
find_package(CLI11 2.6.2 REQUIRED)
find_package(OpenSSL REQUIRED)
find_package(SQLiteCpp REQUIRED)
find_package(ZLIB REQUIRED)
find_package(benchmark REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(reproc++ REQUIRED)
find_package(spdlog REQUIRED)

include(cmake/targets.cmake)
include(cmake/embed.cmake)
include(cmake/httplib.cmake)
include(cmake/cuda.cmake)

foreach(part core analysis render schema dashboards server bench collector workload diagnose cli perf
    packaging)
  add_subdirectory(${part})
endforeach()

if(BUILD_TESTING)
  add_subdirectory(tests)
endif()

include(cmake/unity.cmake)
