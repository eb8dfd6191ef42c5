package rules

import "github.com/condorwhy/condorwhy/knowledge/schema"

// SubcodeTable has the rows "code/subcode". A row "code/errno" says that the
// code's other subcodes are system errors.
const SubcodeTable = "subcode"

// FindSubcode explains a subcode beside its code. Table and row are nil if it has no fixed meaning.
func (s *Set) FindSubcode(code, subcode string) (*Table, *schema.Row) {
	subcodes, errnos := s.Table(SubcodeTable), s.Table("errno")
	if row := subcodes.Find(code + "/" + subcode); row != nil {
		return subcodes, row
	}
	if row := errnos.Find(subcode); row != nil && subcode != "0" && subcodes.Find(code+"/errno") != nil {
		return errnos, row
	}
	return nil, nil
}
