#include "builders/sandbox.h"

#include <arpa/inet.h>
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <sys/socket.h>

#include "tests/builders/project.h"

namespace impex::testing {
namespace {

/// Listens on a free port of the loopback address.
class Listener {
 public:
  Listener() : m_socket(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
    auto* address = reinterpret_cast<sockaddr*>(&m_address);
    socklen_t size = sizeof m_address;
    EXPECT_EQ(bind(m_socket.get(), address, size), 0);
    EXPECT_EQ(listen(m_socket.get(), 8), 0);
    getsockname(m_socket.get(), address, &size);
  }

  std::string connect_command() const {
    return fmt::format("bash -c ': > /dev/tcp/127.0.0.1/{}'", ntohs(m_address.sin_port));
  }

 private:
  Descriptor m_socket;
  sockaddr_in m_address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
};

TEST(Sandbox, OnlyConfiguringHasTheNetwork) {
  const Listener listener;
  for (const bool sandbox : {true, false}) {
    BuildSettings settings = built_by(listener.connect_command(), listener.connect_command());
    settings.sandbox = sandbox;
    Project project(settings);
    project.build({{"README", ""}});
    EXPECT_EQ(project.run_all().begin()->second.verdict,
              sandbox ? Verdict::failed : Verdict::passed);
  }
}

TEST(Sandbox, AFileOutsideTheWorkDirectoryCannotBeWritten) {
  // /tmp is hidden altogether, so the file lies where the sandbox can see it.
  const TemporaryDirectory outside("/var/tmp");
  const fs::path file = outside.path() / "mine";
  const std::string command = fmt::format("cat {0}; echo changed > {0}; true", file.string());
  for (const bool sandbox : {true, false}) {
    write_file(file, "intact\n");
    BuildSettings settings = built_by(command, command);
    settings.sandbox = sandbox;
    Project project(settings);
    EXPECT_THAT(project.build({{"README", ""}}).log, ::testing::HasSubstr("intact"));
    project.run_all();
    EXPECT_EQ(read_file(file), sandbox ? "intact\n" : "changed\n");
  }
}

TEST(Sandbox, ALinkThatABuildLeftIsNotWrittenThrough) {
  const TemporaryDirectory outside;
  Project project(built_by("rm -r data && ln -s " + outside.path().string() + " data"));
  write_file(outside.path() / "old", "intact");
  project.build({{"data/old", "1"}});
  project.remove("data/old");
  project.build({{"data/new", "2"}});
  EXPECT_FALSE(fs::exists(outside.path() / "new"));
  EXPECT_EQ(read_file(outside.path() / "old"), "intact");
}

TEST(Sandbox, AnyProgramCanBeConfined) {
  const TemporaryDirectory folder;
  const ProcessResult result = run_process(builders::confine(
      {.arguments = {"sh", "-c", "cat > note; exit 3"}, .directory = "/tmp/here", .input = "text"},
      {{{folder.path(), "/tmp/here", builders::Mount::Access::writable}}}));
  EXPECT_EQ(result.exit_code, 3);
  EXPECT_EQ(read_file(folder.path() / "note"), "text");
}

}  // namespace
}  // namespace impex::testing
