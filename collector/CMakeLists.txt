blaswatch_part(collector blaswatch_analysis reproc++ spdlog::spdlog blaswatch_httplib ${CMAKE_DL_LIBS})
