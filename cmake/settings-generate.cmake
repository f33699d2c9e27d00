# settings_generate(TARGET SCHEMA [STATIC] [EXPORT])
#
# Generates NAME_settings.[ch] from SCHEMA, adds them to TARGET, and links it with libsettings.
#   STATIC  links the static libsettings
#   EXPORT  makes the getters functions that TARGET, a shared library, exports
# The variable SETTINGS_GEN names another generator. A cross build looks for one on the PATH.

function(_libsettings_find_generator variable)
  if(NOT SETTINGS_GEN AND CMAKE_CROSSCOMPILING)
    find_program(SETTINGS_GEN settings-gen PATHS ENV PATH NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
    if(NOT SETTINGS_GEN)
      message(FATAL_ERROR "settings_generate: a cross build needs a settings-gen that runs on "
        "this machine; put one on the PATH, or name it with -DSETTINGS_GEN=FILE")
    endif()
  endif()
  if(SETTINGS_GEN)
    set(generator "${SETTINGS_GEN}")
  else()
    get_target_property(generator libsettings::settings-gen IMPORTED_LOCATION)
  endif()
  set(${variable} "${generator}" PARENT_SCOPE)
endfunction()

function(settings_generate target schema)
  cmake_parse_arguments(PARSE_ARGV 2 option "STATIC;EXPORT" "" "")
  if(DEFINED option_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "usage: settings_generate(TARGET SCHEMA [STATIC] [EXPORT])")
  elseif(NOT TARGET "${target}")
    message(FATAL_ERROR "settings_generate: there is no target \"${target}\"")
  elseif(NOT CMAKE_C_COMPILER_LOADED)
    message(FATAL_ERROR "settings_generate: the generated code is C; add C to project()")
  endif()
  set(flags "")
  if(option_EXPORT)
    set(flags --export)
  endif()
  set(library libsettings::libsettings)
  if(option_STATIC)
    set(library libsettings::libsettings_static)
  endif()

  # Only the schema knows the files' names, and CMake needs them now. So the generator runs with
  # CMake, which a build runs again whenever the schema or the generator has changed.
  _libsettings_find_generator(generator)
  get_filename_component(schema "${schema}" ABSOLUTE)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${schema}" "${generator}")
  string(MD5 key "${target} ${schema}")
  set(staging "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/settings-${key}")
  file(REMOVE_RECURSE "${staging}")
  execute_process(COMMAND "${generator}" "${schema}" -o "${staging}" ${flags}
    RESULT_VARIABLE status)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "settings_generate: ${generator} failed on ${schema} (${status})")
  endif()

  # A file that is unchanged keeps its date, and one of a former name goes.
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}-settings")
  file(GLOB names RELATIVE "${staging}" "${staging}/*")
  list(TRANSFORM names PREPEND "${folder}/" OUTPUT_VARIABLE files)
  set(former_files ${_libsettings_files_${key}})
  list(REMOVE_ITEM former_files ${files})
  if(former_files)
    file(REMOVE ${former_files})
  endif()
  set(_libsettings_files_${key} "${files}" CACHE INTERNAL "What settings_generate wrote")
  foreach(name IN LISTS names)
    configure_file("${staging}/${name}" "${folder}/${name}" COPYONLY)
  endforeach()

  target_sources("${target}" PRIVATE ${files})
  target_include_directories("${target}" PUBLIC "$<BUILD_INTERFACE:${folder}>")
  # target_link_libraries would bind the caller to the same one of its two signatures.
  set_property(TARGET "${target}" APPEND PROPERTY LINK_LIBRARIES ${library})
  set_property(TARGET "${target}" APPEND PROPERTY INTERFACE_LINK_LIBRARIES ${library})
endfunction()
