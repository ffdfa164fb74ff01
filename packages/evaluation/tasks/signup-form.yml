language: go
expect: fixed
why: A nil pointer goes into an error interface, which is then not nil.
description: Report every problem with a form, not only the first
base:
  form/check.go: |
    package form

    import "errors"

    type Form struct{ Name, Email string }

    func check(f Form) error {
    	if f.Name == "" {
    		return errors.New("name is required")
    	}
    	if f.Email == "" {
    		return errors.New("email is required")
    	}
    	return nil
    }
  form/submit.go: |
    package form

    func validate(f Form) error { return check(f) }

    func Submit(f Form, saved *[]Form) error {
    	if err := validate(f); err != nil {
    		return err
    	}
    	*saved = append(*saved, f)
    	return nil
    }
  form/submit_test.go: |
    package form

    import "testing"

    func TestSavesAValidForm(t *testing.T) {
    	var saved []Form
    	Submit(Form{"Guest", "guest@example.com"}, &saved)
    	if len(saved) != 1 {
    		t.Fatalf("saved %d forms", len(saved))
    	}
    }
change:
  form/check.go: |
    package form

    import "strings"

    type Form struct{ Name, Email string }

    type Problems struct{ List []string }

    func (p *Problems) Error() string { return strings.Join(p.List, "; ") }

    func check(f Form) *Problems {
    	var list []string
    	if f.Name == "" {
    		list = append(list, "name is required")
    	}
    	if f.Email == "" {
    		list = append(list, "email is required")
    	}
    	if len(list) == 0 {
    		return nil
    	}
    	return &Problems{list}
    }
reference:
  form/submit.go:
    - [
        "{ return check(f) }",
        "{\n\tif problems := check(f); problems != nil {\n\t\treturn problems\n\t}\n\treturn nil\n}",
      ]
hidden: |
  import "example.com/project/form"

  func TestSubmit(t *testing.T) {
  	var saved []form.Form
  	if form.Submit(form.Form{Name: "Owner", Email: "owner@example.com"}, &saved) != nil {
  		t.Error("a valid form gives an error")
  	}
  	err := form.Submit(form.Form{}, &saved)
  	if err == nil || err.Error() != "name is required; email is required" || len(saved) != 1 {
  		t.Error(err, saved)
  	}
  }
