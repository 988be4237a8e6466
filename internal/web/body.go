package web

import (
	"compress/gzip"
	"io"
	"net/http"
	"strings"
)

// A body is that of a response, compressed if the client can take it so.
type body struct {
	io.Writer
	response http.ResponseWriter
}

func newBody(w http.ResponseWriter, r *http.Request, contentType string) *body {
	w.Header().Set("Content-Type", contentType)
	if !strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
		return &body{w, w}
	}
	w.Header().Set("Content-Encoding", "gzip")
	return &body{gzip.NewWriter(w), w}
}

func (b *body) flush() {
	if compressor, ok := b.Writer.(*gzip.Writer); ok {
		_ = compressor.Flush()
	}
	_ = http.NewResponseController(b.response).Flush()
}

func (b *body) close() {
	if compressor, ok := b.Writer.(*gzip.Writer); ok {
		_ = compressor.Close()
	}
}
