// The duty of process 1, which the server is in a container.
#pragma once

namespace kono::process {

/// Process 1 inherits every orphan, and one that it never collects stays a zombie. So as process 1, this returns in a
/// new child, while the parent collects orphans, passes signals on, and exits as that child does. Otherwise it does
/// nothing. Call it before there is a second thread.
void leave_orphans_to_a_parent();

}  // namespace kono::process
