#include "registry/gpus.h"
#include "support/suite.h"

#include <stdlib.h>

#define AMD "sys/" PROFCORE_AMDGPU_FOLDER "/"

START_TEST(a_host_without_drivers_has_no_gpu)
{
    write_file("sys/bus/pci/drivers/nvme/0000:01:00.0/vendor", "");
    ck_assert_uint_eq(profcore_count_gpus("sys"), 0);
    ck_assert_uint_eq(profcore_count_gpus("missing"), 0);
}
END_TEST

START_TEST(amd_devices_are_listed_by_address)
{
    write_file(AMD "0000:c3:00.0/vendor", "");
    write_file(AMD "0000:0b:00.0/vendor", "");
    write_file(AMD "bind", "");
    write_file(AMD "module/refcnt", "");
    ck_assert_uint_eq(profcore_count_gpus("sys"), 2);

    struct dirent **devices = NULL;
    ck_assert_uint_eq(profcore_list_amd_gpus("sys", &devices), 2);
    ck_assert_str_eq(devices[0]->d_name, "0000:0b:00.0");
    ck_assert_str_eq(devices[1]->d_name, "0000:c3:00.0");
    free(devices[0]);
    free(devices[1]);
    free(devices);
}
END_TEST

START_TEST(both_vendors_add_up_and_no_gpu_counts_twice)
{
    write_file(AMD "0000:03:00.0/vendor", "");
    write_file("proc/driver/nvidia/gpus/0000:41:00.0/information", "");
    write_file("dev/nvidiactl", "");
    write_file("dev/nvidia0", "");
    ck_assert_uint_eq(profcore_count_gpus("sys"), 2);
}
END_TEST

START_TEST(nvidia_nodes_count_where_proc_is_hidden)
{
    write_file("sys/empty", "");
    write_file("dev/nvidia3", "");
    write_file("dev/nvidia12", "");
    write_file("dev/nvidia-uvm", "");
    ck_assert_uint_eq(profcore_count_gpus("sys"), 0);
    write_file("dev/nvidiactl", "");
    ck_assert_uint_eq(profcore_count_gpus("sys"), 2);
}
END_TEST

START_TEST(a_missing_root_lists_no_device)
{
    struct dirent *stale = NULL;
    struct dirent **devices = &stale;
    ck_assert_uint_eq(profcore_list_amd_gpus("missing", &devices), 0);
    ck_assert_ptr_null(devices);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_host_without_drivers_has_no_gpu);
    tcase_add_test(tests, amd_devices_are_listed_by_address);
    tcase_add_test(tests, both_vendors_add_up_and_no_gpu_counts_twice);
    tcase_add_test(tests, nvidia_nodes_count_where_proc_is_hidden);
    tcase_add_test(tests, a_missing_root_lists_no_device);
}
