export const SOURCES = {
  api: 'https://docs.aws.amazon.com/eks/latest/APIReference/API_CreateNodegroup.html',
  templates: 'https://docs.aws.amazon.com/eks/latest/userguide/launch-templates.html',
  provider: 'https://github.com/hashicorp/terraform-provider-aws/blob/00a3530/internal/service/eks/node_group.go',
  guide: 'https://github.com/awsdocs/amazon-eks-user-guide/tree/4d52b4d/latest/ug',
  sdk: 'https://www.pulumi.com/registry/packages/aws/api-docs/eks/nodegroup/',
};
