package web

import (
	"bytes"
	"crypto/rand"
	"embed"
	"net/http"
	"path"
)

// dist is built from ui/ by npm run build.
//
//go:embed dist
var dist embed.FS

// The system's own table of types is not to be trusted: on some, .js is plain text.
var contentTypes = map[string]string{
	".html": "text/html; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".css":  "text/css; charset=utf-8",
	".txt":  "text/plain; charset=utf-8",
	".svg":  "image/svg+xml",
}

// servePage serves the embedded files.
func servePage(w http.ResponseWriter, r *http.Request) {
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		w.Header().Set("Allow", "GET, HEAD")
		refuse(w, http.StatusMethodNotAllowed, "the page's files can only be read")
		return
	}
	name := r.URL.Path
	if name == "/" {
		name = "/index.html"
	}
	content, err := dist.ReadFile("dist" + name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	if name == "/index.html" {
		nonce := rand.Text()
		w.Header().Set("Content-Security-Policy", policy+" 'nonce-"+nonce+"'")
		content = bytes.Replace(content, []byte("{{nonce}}"), []byte(nonce), 1)
	}
	out := newBody(w, r, contentTypes[path.Ext(name)])
	_, _ = out.Write(content)
	out.close()
}
