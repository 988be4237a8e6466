package atomicfile

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"unsafe"

	"golang.org/x/sys/windows"
)

// WritePrivate replaces a file, whole, by one that only this user can open.
func WritePrivate(path string, data []byte) error {
	draft, err := createPrivate(filepath.Join(filepath.Dir(path), ".queens-"+rand.Text()+".tmp"))
	if err != nil {
		return &fs.PathError{Op: "cannot write", Path: path, Err: err}
	}
	defer os.Remove(draft.Name()) //nolint:errcheck // after the rename it is gone
	_, err = draft.Write(data)
	if err := errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}

// createPrivate gives a file its access list as it is made, since Windows ignores the mode.
// A list that was set later would not shut out whoever had opened the file by then.
func createPrivate(path string) (*os.File, error) {
	user, err := windows.GetCurrentProcessToken().GetTokenUser()
	if err != nil {
		return nil, err
	}
	// P inherits nothing from the folder, and the one entry allows (A) the user full access (FA).
	descriptor, err := windows.SecurityDescriptorFromString("D:P(A;;FA;;;" + user.User.Sid.String() + ")")
	if err != nil {
		return nil, err
	}
	name, err := windows.UTF16PtrFromString(path)
	if err != nil {
		return nil, err
	}
	attributes := windows.SecurityAttributes{SecurityDescriptor: descriptor}
	attributes.Length = uint32(unsafe.Sizeof(attributes))
	handle, err := windows.CreateFile(name, windows.GENERIC_WRITE, 0, &attributes, windows.CREATE_NEW, windows.FILE_ATTRIBUTE_NORMAL, 0)
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(handle), path), nil
}
