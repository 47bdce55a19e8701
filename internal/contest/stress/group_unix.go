//go:build !windows

package stress

import (
	"os/exec"
	"sync"
	"syscall"
)

// startGroup starts a command in a process group of its own, and returns a function
// that ends every process in it.
func startGroup(cmd *exec.Cmd) (kill func(), err error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	return sync.OnceFunc(func() {
		// Either fails only if there is nothing left to end.
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL)
		_ = cmd.Process.Kill() // it may have left the group
	}), nil
}
