cmake_minimum_required(VERSION 3.16)
project(app C)

find_package(libsettings 1.0 REQUIRED)

add_executable(app app.c)
settings_generate(app app.ini)

add_executable(app-static app.c)
settings_generate(app-static app.ini STATIC)
