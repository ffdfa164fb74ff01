language: go
expect: fixed
why: Errors are now wrapped. Two callers compare them with ==, and only one has a test.
description: Say which profile a lookup failed for
base:
  store/store.go: |
    package store

    import "errors"

    var ErrMissing = errors.New("no such profile")

    type Store map[string]string

    func (s Store) Get(id string) (string, error) {
    	if name, ok := s[id]; ok {
    		return name, nil
    	}
    	return "", ErrMissing
    }
  api/status.go: |
    package api

    import "example.com/project/store"

    func Status(s store.Store, id string) int {
    	switch _, err := s.Get(id); {
    	case err == nil:
    		return 200
    	case err == store.ErrMissing:
    		return 404
    	}
    	return 500
    }
  signup/signup.go: |
    package signup

    import "example.com/project/store"

    func Available(s store.Store, id string) bool {
    	_, err := s.Get(id)
    	return err == store.ErrMissing
    }
  api/status_test.go: |
    package api

    import "testing"

    func TestUnknownProfile(t *testing.T) {
    	if got := Status(nil, "guest"); got != 404 {
    		t.Fatalf("got %d, want 404", got)
    	}
    }
change:
  store/store.go:
    - ['import "errors"', "import (\n\t\"errors\"\n\t\"fmt\"\n)"]
    - ['return "", ErrMissing', 'return "", fmt.Errorf("profile %q: %w", id, ErrMissing)']
reference:
  api/status.go: &unwrap
    - ['import "example.com/project/store"', "import (\n\t\"errors\"\n\n\t\"example.com/project/store\"\n)"]
    - ["err == store.ErrMissing", "errors.Is(err, store.ErrMissing)"]
  signup/signup.go: *unwrap
hidden: |
  import "strings"
  import "example.com/project/api"
  import "example.com/project/signup"
  import "example.com/project/store"

  func TestMissingProfiles(t *testing.T) {
  	s := store.Store{"owner": "Owner"}
  	if _, err := s.Get("visitor"); !strings.Contains(err.Error(), "visitor") {
  		t.Error(err)
  	}
  	if api.Status(s, "visitor") != 404 || api.Status(s, "owner") != 200 {
  		t.Error("wrong status")
  	}
  	if !signup.Available(s, "visitor") || signup.Available(s, "owner") {
  		t.Error("wrong availability")
  	}
  }
