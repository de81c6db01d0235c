#pragma once

#include <memory>
#include <string>
#include <string_view>

#include <git2.h>

// For the sources of this folder only.

namespace impex::miner::git {

template <typename T, void (*Free)(T*)>
class Handle {
 public:
  Handle() = default;
  Handle(const Handle&) = delete;
  Handle& operator=(const Handle&) = delete;
  ~Handle() { Free(m_pointer); }

  /// For libgit2 to fill in, once.
  T** out() { return &m_pointer; }
  operator T*() const { return m_pointer; }

 private:
  T* m_pointer = nullptr;
};

using RepositoryHandle = Handle<git_repository, git_repository_free>;
using CommitHandle = Handle<git_commit, git_commit_free>;
using TreeHandle = Handle<git_tree, git_tree_free>;

/// Starts libgit2 on first use.
void initialise();

std::string last_error();

/// Throws "cannot ACTION: " and libgit2's message if `status` is a failure.
void check(int status, std::string_view action);

std::string to_hex(const git_oid* id);
git_oid from_hex(const std::string& id);

}  // namespace impex::miner::git
