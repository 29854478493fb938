cmake_minimum_required(VERSION 3.25)
project(Hands LANGUAGES CXX)

set(TROUPE_URL "" CACHE STRING "A git URL to fetch Troupe from; with none, an installed Troupe is used")
set(TROUPE_TAG main CACHE STRING "The commit, tag or branch to fetch")

if(TROUPE_URL)
  include(FetchContent)
  FetchContent_Declare(Troupe GIT_REPOSITORY ${TROUPE_URL} GIT_TAG ${TROUPE_TAG})
  FetchContent_MakeAvailable(Troupe)
else()
  find_package(Troupe 0.1 REQUIRED)
endif()

add_executable(hands hands.cpp)
target_link_libraries(hands PRIVATE troupe::troupe)
