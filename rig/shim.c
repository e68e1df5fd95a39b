/* Preloaded into a process to slow its disk, fill it, copy what it has synced, or shift
 * its wall clock, and to keep it on loopback. shim.py gives the orders through a file
 * that both map. */
#define _GNU_SOURCE
#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <netinet/in.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/timex.h>
#include <sys/uio.h>
#include <time.h>
#include <unistd.h>

#define NS 1000000000LL
#define DNS_PORT 53

/* Keep in step with _Control in shim.py. */
struct control {
    _Atomic int64_t sync_delay_ns, syncs_held, syncs_begun, syncs_ended;
    _Atomic int64_t clock_offset_ns, unsynchronised, disk_full;
    char sync_match[256], full_match[256], copy_match[256], copy_folder[1024];
};

static struct control no_orders;
static struct control *control = &no_orders;

/* The function that ours stands in for. */
#define REAL(name)                                       \
    ({                                                   \
        static __typeof__(name) *real;                   \
        if (!real) real = dlsym(RTLD_NEXT, #name);       \
        real;                                            \
    })

/* warm_parent.py calls this again in each child. */
__attribute__((constructor)) void map_control(void) {
    const char *path = getenv("RIG_SHIM_CONTROL");
    if (!path) return;
    int fd = open(path, O_RDWR | O_CLOEXEC);
    void *mapped = mmap(NULL, sizeof *control, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
    if (mapped == MAP_FAILED) {
        /* To run on without the faults would let a test pass for no reason. */
        perror(path);
        _exit(1);
    }
    close(fd);
    control = mapped;
}

static bool is_file_matching(int fd, const char *text) {
    char link[32], path[PATH_MAX];
    snprintf(link, sizeof link, "/proc/self/fd/%d", fd);
    ssize_t length = readlink(link, path, sizeof path - 1);
    if (length <= 0) return false;
    path[length] = '\0';
    return path[0] == '/' && strstr(path, text);
}

/* Copies of what has been synced, in the form that power.py describes */

/* The result lasts until the next call. */
static const char *copy_of(ino_t inode, const char *suffix) {
    static char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%ju%s", control->copy_folder, (uintmax_t)inode, suffix);
    return path;
}

static void must(bool worked) {
    if (worked) return;
    perror("The shim cannot copy what was synced");
    _exit(1);
}

/* A second link keeps a later file from getting the same inode. */
static void reserve_inode(int folder, const char *name, ino_t inode) {
    linkat(folder, name, AT_FDCWD, copy_of(inode, ".link"), AT_SYMLINK_FOLLOW);
}

/* Block by block, so that a kill in the middle leaves a sync that is half done. */
static void copy_content(int fd, const struct stat *file) {
    static char ours[1 << 16], kept[sizeof ours];
    char link[32];
    snprintf(link, sizeof link, "/proc/self/fd/%d", fd);
    reserve_inode(AT_FDCWD, link, file->st_ino);
    /* Not opened again without need, since closing that would drop SQLite's locks. */
    int from = (fcntl(fd, F_GETFL) & O_ACCMODE) == O_WRONLY ? open(link, O_RDONLY) : fd;
    int to = open(copy_of(file->st_ino, ""), O_RDWR | O_CREAT, 0600);
    must(from >= 0 && to >= 0);
    off_t at = 0;
    for (ssize_t size; (size = pread(from, ours, sizeof ours, at)) > 0; at += size)
        if (pread(to, kept, size, at) != size || memcmp(ours, kept, size))
            must(REAL(pwrite)(to, ours, size, at) == size);
    must(ftruncate(to, at) == 0);
    close(to);
    if (from != fd) close(from);
}

static void copy_names(int fd, const struct stat *file) {
    char draft[PATH_MAX];
    strcpy(draft, copy_of(file->st_ino, ".new"));
    DIR *folder = fdopendir(openat(fd, ".", O_RDONLY));
    FILE *names = fopen(draft, "w");
    must(folder && names);
    for (struct dirent *entry; (entry = readdir(folder));) {
        reserve_inode(fd, entry->d_name, entry->d_ino);
        fprintf(names, "%ju %s\n", (uintmax_t)entry->d_ino, entry->d_name);
    }
    closedir(folder);
    must(fclose(names) == 0 && rename(draft, copy_of(file->st_ino, "")) == 0);
}

static void copy_synced(int fd) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    if (!control->copy_folder[0] || !is_file_matching(fd, control->copy_match)) return;
    struct stat file;
    must(fstat(fd, &file) == 0);
    pthread_mutex_lock(&lock);
    if (S_ISDIR(file.st_mode))
        copy_names(fd, &file);
    else
        copy_content(fd, &file);
    pthread_mutex_unlock(&lock);
}

/* Syncs */

static int sync_now(int (*real)(int), int fd) {
    int result = real(fd);
    if (result == 0) copy_synced(fd);
    return result;
}

static void pause_for(int64_t ns) {
    struct timespec left = {ns / NS, ns % NS};
    while (nanosleep(&left, &left) && errno == EINTR) {}
}

static int slow_sync(int (*real)(int), int fd) {
    if (control->sync_match[0] && !is_file_matching(fd, control->sync_match))
        return sync_now(real, fd);
    control->syncs_begun++;
    int64_t delay = control->sync_delay_ns;
    if (delay > 0) pause_for(delay);
    while (control->syncs_held) pause_for(NS / 1000);
    int result = sync_now(real, fd);
    control->syncs_ended++;
    return result;
}

int fsync(int fd) { return slow_sync(REAL(fsync), fd); }
int fdatasync(int fd) { return slow_sync(REAL(fdatasync), fd); }

/* A full disk */

static bool is_full(int fd) {
    if (!control->disk_full || fd <= STDERR_FILENO) return false;
    if (!is_file_matching(fd, control->full_match)) return false;
    errno = ENOSPC;
    return true;
}

ssize_t write(int fd, const void *data, size_t size) {
    return is_full(fd) ? -1 : REAL(write)(fd, data, size);
}

ssize_t writev(int fd, const struct iovec *parts, int count) {
    return is_full(fd) ? -1 : REAL(writev)(fd, parts, count);
}

ssize_t pwrite(int fd, const void *data, size_t size, off_t offset) {
    return is_full(fd) ? -1 : REAL(pwrite)(fd, data, size, offset);
}

ssize_t pwrite64(int fd, const void *data, size_t size, off64_t offset) {
    return is_full(fd) ? -1 : REAL(pwrite64)(fd, data, size, offset);
}

/* The wall clock */

static struct timespec shifted(struct timespec moment, int64_t by) {
    int64_t ns = moment.tv_nsec + by % NS + NS;
    return (struct timespec){moment.tv_sec + by / NS + ns / NS - 1, ns % NS};
}

int clock_gettime(clockid_t clock, struct timespec *now) {
    int result = REAL(clock_gettime)(clock, now);
    if (result == 0 && (clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE))
        *now = shifted(*now, control->clock_offset_ns);
    return result;
}

int gettimeofday(struct timeval *restrict now, void *restrict zone) {
    (void)zone;
    struct timespec exact;
    clock_gettime(CLOCK_REALTIME, &exact);
    *now = (struct timeval){exact.tv_sec, exact.tv_nsec / 1000};
    return 0;
}

time_t time(time_t *now) {
    struct timespec exact;
    clock_gettime(CLOCK_REALTIME, &exact);
    if (now) *now = exact.tv_sec;
    return exact.tv_sec;
}

/* Only answers whether a time server keeps the clock. Nothing reaches the kernel. */
int adjtimex(struct timex *request) {
    (void)request;
    return control->unsynchronised ? TIME_ERROR : TIME_OK;
}

/* Some builds of Python give lock timeouts as a wall-clock deadline, which the kernel
 * compares with the true clock. */
int sem_timedwait(sem_t *restrict semaphore, const struct timespec *restrict deadline) {
    struct timespec true_deadline = shifted(*deadline, -control->clock_offset_ns);
    return REAL(sem_timedwait)(semaphore, &true_deadline);
}

/* Loopback only. A name server on loopback would pass questions on, so it is out too. */

static bool is_out_of_reach(const struct sockaddr *address) {
    bool allowed = true;
    if (address && address->sa_family == AF_INET) {
        const struct sockaddr_in *v4 = (const void *)address;
        allowed = ntohl(v4->sin_addr.s_addr) >> 24 == IN_LOOPBACKNET &&
                  ntohs(v4->sin_port) != DNS_PORT;
    } else if (address && address->sa_family == AF_INET6) {
        const struct sockaddr_in6 *v6 = (const void *)address;
        allowed = IN6_IS_ADDR_LOOPBACK(&v6->sin6_addr) && ntohs(v6->sin6_port) != DNS_PORT;
    }
    if (!allowed) errno = ENETUNREACH;
    return !allowed;
}

/* "Every interface" becomes loopback: Home Assistant has no setting for its mDNS socket. */
int bind(int fd, __CONST_SOCKADDR_ARG address, socklen_t length) {
    int family = address.__sockaddr__->sa_family;
    if (family == AF_INET && address.__sockaddr_in__->sin_addr.s_addr == INADDR_ANY) {
        struct sockaddr_in v4 = *address.__sockaddr_in__;
        v4.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
        return REAL(bind)(fd, &v4, sizeof v4);
    }
    if (family == AF_INET6 && IN6_IS_ADDR_UNSPECIFIED(&address.__sockaddr_in6__->sin6_addr)) {
        struct sockaddr_in6 v6 = *address.__sockaddr_in6__;
        v6.sin6_addr = in6addr_loopback;
        return REAL(bind)(fd, &v6, sizeof v6);
    }
    return REAL(bind)(fd, address, length);
}

int connect(int fd, __CONST_SOCKADDR_ARG address, socklen_t length) {
    return is_out_of_reach(address.__sockaddr__) ? -1 : REAL(connect)(fd, address, length);
}

ssize_t sendto(int fd, const void *data, size_t size, int flags,
               __CONST_SOCKADDR_ARG address, socklen_t length) {
    if (is_out_of_reach(address.__sockaddr__)) return -1;
    return REAL(sendto)(fd, data, size, flags, address, length);
}
