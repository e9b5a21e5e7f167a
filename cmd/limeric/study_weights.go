package main

import (
	"fmt"

	"limeric/internal/papers/figure/table"
	"limeric/internal/papers/webster/linear"
	"limeric/internal/papers/webster/study"
)

type weightsCommand struct {
	Model   []string `required:"" sep:"none" placeholder:"FILE" help:"A model of one of the thesis's presets. Repeat it to compare others with the first."`
	Feature []string `placeholder:"NAME" help:"List the weights of each value of a feature, or of a class of features. It may be repeated."`
	Top     int      `default:"10" placeholder:"N" help:"How many of the highest weights to list, and of the lowest (default: ${default})."`
	chartedStudyFlags
}

// Help adds examples to the command's help.
func (*weightsCommand) Help() string {
	return `Examples:

	limeric study weights --model thesis-4.limeric --model thesis-5.limeric
	limeric study weights --model thesis-6.limeric --feature pair.head-match+genre`
}

// Run lists the weights of linear models.
func (c *weightsCommand) Run(std *streams) error {
	if c.Top < 0 {
		return usagef("--top cannot be negative")
	}
	return c.report(std, c.Model, func() (*table.Report, error) {
		var models []study.NamedModel
		for _, name := range c.Model {
			m, err := loadModel(name)
			if err != nil {
				return nil, err
			}
			model, ok := m.Weights.(*linear.Model)
			if !ok {
				return nil, usagef("%s has the preset %s, and this study needs one of thesis-4 to thesis-7", name, m.Preset)
			}
			if model.Labels() == nil {
				return nil, fmt.Errorf("%s does not say what its weights are for: train it again", name)
			}
			models = append(models, study.NamedModel{Name: name, Model: model})
		}
		if c.Feature == nil {
			return study.Weights(models, c.Top), nil
		}
		report, err := study.FeatureWeights(models, c.Feature, c.Top)
		if err != nil {
			return nil, usageError{err}
		}
		return report, nil
	})
}
