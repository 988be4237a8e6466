package web

import (
	"crypto/subtle"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"os"
	"strings"
)

// policy lets the page load only its own files, talk only to this server, and never
// turn a string into markup. It ends with the sources of style, so that the page can
// add the nonce with which the editor inserts its style sheet.
const policy = "default-src 'none'; script-src 'self'; connect-src 'self'; img-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; " +
	"require-trusted-types-for 'script'; trusted-types 'none'; style-src 'self'"

// requireOwnSite refuses what another site can make a browser send: a request from
// its own origin, or one to a name of its own that it has pointed at this machine.
func (s *Server) requireOwnSite(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", policy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Cross-Origin-Opener-Policy", "same-origin")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("Cache-Control", "no-store")
		origin, hasOrigin := r.Header["Origin"]
		switch {
		case !s.isOwnHost(r):
			refuse(w, http.StatusForbidden, "this server does not answer to that host name: use the address that queens serve printed")
		case hasOrigin && (len(origin) != 1 || !strings.EqualFold(origin[0], "http://"+r.Host)):
			refuse(w, http.StatusForbidden, "requests from other sites are refused")
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// isOwnHost leaves the port free, so that a forwarded port works.
func (s *Server) isOwnHost(r *http.Request) bool {
	name := (&url.URL{Host: r.Host}).Hostname()
	if address, err := netip.ParseAddr(name); err == nil {
		local, _ := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
		return address.IsLoopback() || local != nil && local.AddrPort().Addr().Unmap().WithZone("") == address
	}
	if strings.EqualFold(name, "localhost") {
		return true
	}
	if s.OnLoopback() || name == "" {
		return false
	}
	machine, _ := os.Hostname()
	return strings.EqualFold(name, s.options.Name) || strings.EqualFold(name, machine)
}

// requireToken wants the token in a header. A cookie would not do: browsers send
// cookies to every port of a host, and so to other users' servers on this machine.
func (s *Server) requireToken(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if subtle.ConstantTimeCompare([]byte(r.Header.Get("Authorization")), []byte("Bearer "+s.token)) != 1 {
			w.Header().Set("WWW-Authenticate", "Bearer")
			refuse(w, http.StatusUnauthorized, "the token is missing or out of date: open the address that queens serve printed")
			return
		}
		next.ServeHTTP(w, r)
	})
}
