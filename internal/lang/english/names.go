package english

import "strings"

const particles = `de du van von der den di da del della la le bin al el `

var (
	nameParticleTable    = tableSet(particles + `of`)
	surnameParticleTable = tableSet(particles + `ter ten ibn`)
)

// IsNameParticle reports whether a word in lower case is still likely to be within a name: "van", "of".
func IsNameParticle(word string) bool { return nameParticleTable.get(word) }

// BeginsSurname reports whether a name that starts with the word is a surname alone, as "de Witt" is.
func BeginsSurname(word string) bool { return surnameParticleTable.get(word) }

var companyFormTable = tableSet(`inc corp co ltd llc plc gmbh incorporated corporation limited`)

// IsCompanyForm reports whether a word gives a company's legal form, which its
// shorter names leave out.
func IsCompanyForm(word string) bool { return companyFormTable.get(strings.TrimSuffix(word, ".")) }

// shortForms has a first name, and the familiar forms that it commonly takes. A form
// may be short for several names.
const shortForms = `abigail abby abbie; abraham abe; albert al bert bertie; alexander alec alex sandy sasha;
	alexandra alex sandra sasha; alfred alf alfie fred; amanda mandy; amelia amy millie; andrew andy drew;
	ann annie nan nancy; anne annie nan nancy; anthony tony; archibald archie; arthur art artie; augustus gus;
	barbara barb babs; beatrice bea trixie; benjamin ben benny; bernard bernie; caroline carrie caro;
	catherine cathy kate katie kitty; katherine kathy kate katie kitty kat; katharine kathy kate katie kitty;
	charles charlie charley chuck; charlotte lottie lotty; christina chris tina; christine chris; christopher chris kit;
	cynthia cindy; daniel dan danny; david dave davy davey; deborah deb debbie; donald don; dorothea dora dolly dodo;
	dorothy dot dolly dottie; douglas doug; edmund ed ned; edward ed eddie ned ted teddy; eleanor ellie nell nelly nora;
	elizabeth eliza liz lizzie lizzy beth betsy betty bess bessie bessy libby; ellen nell nellie nelly;
	eugene gene; florence flo florrie; frances fanny fran; francis frank; frederick fred freddie freddy; gabriel gabe;
	geoffrey geoff; george georgie georgy; gerald gerry jerry; gertrude gertie trudy; gregory greg; gwendolen gwen;
	harriet hattie hatty; helen nell nellie; henrietta hetty etta; henry harry hal hank; herbert herb bertie;
	huckleberry huck; isaac ike; isabel bella izzy; isabella bella belle izzy; jacob jake; james jim jimmy jamie jem;
	jane janet janey jenny; jeffrey jeff; jennifer jen jenny; jeremiah jerry; jessica jess jessie; joanna jo;
	john jack johnny johnnie; jonathan jon; joseph joe joey; josephine jo josie; joshua josh; judith judy;
	kenneth ken kenny; kimberly kim; laurence larry laurie; lawrence larry laurie; leonard len lenny; louisa lou;
	margaret maggie meg madge peg peggy; martha patty mattie; mary molly polly; matilda tilly mattie; matthew matt;
	michael mike mick mickey; nathaniel nat nate; nicholas nick nicky; oliver ollie; pamela pam; patricia pat patty trish;
	patrick pat paddy; penelope penny; peter pete; philip phil pip; rebecca becky becca; reginald reg reggie;
	richard dick rick ricky richie; robert bob bobby rob robbie; ronald ron ronnie; rosalind ros; samantha sam;
	samuel sam sammy; sarah sally sadie; sophia sophy sophie; stephen steve; steven steve; susan sue susie susy;
	theodore ted teddy theo; theresa tess tessa terry; thomas tom tommy; timothy tim timmy; victoria vicky;
	virginia ginny; walter walt wally; william will bill billy willie willy; winifred winnie; zachary zach`

// ShortForms lists first names, each with its familiar forms.
func ShortForms() [][]string {
	var all [][]string
	for family := range strings.SplitSeq(shortForms, ";") {
		all = append(all, strings.Fields(family))
	}
	return all
}

var nameJoinerTable = tableSet(`of for on against de des du da do del di`)

// JoinsName reports whether a preposition often joins two parts of an organisation's or a work's name.
func JoinsName(word string) bool { return nameJoinerTable.get(word) }

var nameLinkTable = tableSet(`- – / & " y`)

// LinksName reports whether a mark, or the like, may stand between two words of one name.
func LinksName(word string) bool { return nameLinkTable.get(word) }

// NameParts returns the words of a name that is written with underscores, as "Dr_Ana_Roth" is, or else nil.
func NameParts(word string) []string {
	if !strings.Contains(word, "_") {
		return nil
	}
	parts := strings.Split(word, "_")
	for _, part := range parts {
		if !Capitalized(part) && !IsNameParticle(part) || len(part) > 1 && part == strings.ToUpper(part) {
			return nil
		}
	}
	return parts
}

// PostNominal reports whether a word after a person's name looks like an honour or a degree, and not
// like a surname or a monarch's number.
func PostNominal(word string) bool {
	letters := strings.ReplaceAll(word, ".", "")
	return letters == "PhD" ||
		len(letters) > 1 && len(letters) < 6 && strings.Trim(letters, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") == "" &&
			strings.Trim(letters, "IVX") != ""
}
