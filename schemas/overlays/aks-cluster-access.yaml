# Who can reach an AKS cluster's API server, and which identities the cluster uses.
mounts: aks-clusters
spellings:
  - [azureActiveDirectoryRoleBasedAccessControl, aadProfile]
  - [azureRbacEnabled, enableAzureRBAC]
  - [roleBasedAccessControlEnabled, enableRBAC]
  - [localAccountDisabled, disableLocalAccounts]
  - [virtualNetworkIntegrationEnabled, enableVnetIntegration]
  - [dnsPrefixPrivateCluster, fqdnSubdomain]
  - [identityIds, userAssignedIdentities]
  - [servicePrincipal, servicePrincipalProfile]
  - [clientSecret, secret]
  - [gmsa, gmsaProfile]
  - [rootDomain, rootDomainName]
  - [license, licenseType]
# Only Pulumi's azure provider checks a value itself. Crossplane and azure-native pass it on to Azure.
choice: &choice
  crossplane-azure: { severity: warning, unset: [''] }
  azure-native: { severity: warning, case: ignored }
fields:
  dnsPrefix:
    doc: The start of the API server's host name.
    pattern: '^[a-zA-Z0-9]([a-zA-Z0-9-]{0,52}[a-zA-Z0-9])?$'
    patternNote: 1 to 54 letters, digits and inner hyphens
    rule: aks/dns-prefix
    unset: ['']
    for: &passed-on
      crossplane-azure: { severity: warning }
      azure-native: { severity: warning }
  dnsPrefixPrivateCluster:
    doc: The API server's name in your own private DNS zone, in place of `dnsPrefix`.
    requires: A private cluster with a DNS zone of its own.
    unset: ['']
  apiServerAccessProfile:
    doc: From where the API server can be reached.
  apiServerAuthorizedIpRanges: &ranges
    concept: authorizedRanges
    doc: The only IPv4 addresses and ranges that may reach the API server. With none, all may. `0.0.0.0/32` admits only the cluster itself.
    requires: A public cluster with a Standard load balancer, and at most 200 ranges, or 2,000 with VNet integration.
  apiServerAccessProfile.authorizedIpRanges: { <<: *ranges, formerly: ../apiServerAuthorizedIpRanges }
  apiServerAccessProfile.virtualNetworkIntegrationEnabled:
    concept: vnetIntegration
    formerly: vnetIntegrationEnabled
    doc: Puts the API server into a subnet of your virtual network, so that nodes reach it without a tunnel.
    default: false
  apiServerAccessProfile.subnetId:
    doc: The subnet that is delegated to the API server.
    requires: VNet integration.
  privateClusterEnabled: &private
    concept: private
    doc: Gives the API server a private address only.
    default: false
  apiServerAccessProfile.enablePrivateCluster: *private
  privateClusterPublicFqdnEnabled: &public-name
    doc: Also publishes a private cluster's address in public DNS.
  apiServerAccessProfile.enablePrivateClusterPublicFQDN: *public-name
  privateDnsZoneId:
    concept: privateZone
    doc: The private DNS zone for the API server's name. Give a zone's resource ID, `System` for one that AKS manages, or `None`.
    requires: For a zone of your own, a user-assigned identity or a service principal.
    default: System
    examples: [System, None]
    unset: ['']
  apiServerAccessProfile.privateDNSZone:
    concept: privateZone
    doc: The private DNS zone for the API server's name. Give a zone's resource ID, `system` for one that AKS manages, or `none`.
    requires: For a zone of your own, a user-assigned identity or a service principal.
    examples: [system, none]
    unset: ['']
  runCommandEnabled:
    doc: Lets commands be run in the cluster through Azure's API, without a network path to it.
    default: true

  identity:
    doc: The managed identity with which the control plane creates load balancers, disks and other Azure resources.
    snippets:
      System-assigned: { type: SystemAssigned }
  identity.type:
    doc: '`SystemAssigned` is made and deleted with the cluster. `UserAssigned` is one of yours, which can be given its roles beforehand.'
    enum: [SystemAssigned, UserAssigned]
    for:
      <<: *choice
      azure-native-cluster: { enum: [SystemAssigned, UserAssigned, None] }
  identity.identityIds:
    concept: identityIds
    doc: The resource ID of the user-assigned identity. AKS takes only one.
    requires: '`type: UserAssigned`.'
  servicePrincipal:
    doc: An Entra ID app that the cluster acts as, in place of a managed `identity`. Its secret expires, and you have to renew it.
  servicePrincipal.clientId:
    doc: The app's client ID.
  servicePrincipal.clientSecret:
    doc: The app's client secret.
    sensitive: true
  servicePrincipal.clientSecretSecretRef:
    doc: The key of a Kubernetes Secret that holds the app's client secret.
  kubeletIdentity:
    doc: The identity with which nodes pull images. AKS makes one if this is left out.
    requires: All three IDs, and a user-assigned `identity` for the cluster.
  kubeletIdentity.clientId: { doc: The client ID of the nodes' identity., unset: [''] }
  kubeletIdentity.objectId: { doc: The object ID of the nodes' identity., unset: [''] }
  kubeletIdentity.userAssignedIdentityId: { doc: The resource ID of the nodes' identity., unset: [''] }
  oidcIssuerEnabled:
    concept: oidc
    doc: Publishes the keys with which others can verify the cluster's service account tokens. Turning it off again takes a new cluster.
  oidcIssuerProfile.enabled:
    concept: oidc
    doc: Publishes the keys with which others can verify the cluster's service account tokens. It can't be turned off again.
  workloadIdentityEnabled: &workload-identity
    concept: workloadIdentity
    doc: Lets pods sign in to Entra ID with their service account, without a stored secret.
    requires: The OIDC issuer.
    default: false
  securityProfile.workloadIdentity.enabled: *workload-identity

  roleBasedAccessControlEnabled:
    concept: rbac
    doc: Turns on Kubernetes RBAC.
    default: true
  localAccountDisabled:
    concept: noLocalAccounts
    doc: Stops AKS from handing out the admin certificate, so that everyone signs in through Entra ID.
    requires: '`azureActiveDirectoryRoleBasedAccessControl` and Kubernetes RBAC.'
    default: false
  azureActiveDirectoryRoleBasedAccessControl:
    concept: entra
    doc: Has users sign in to the cluster with Entra ID.
  azureActiveDirectoryRoleBasedAccessControl.managed:
    doc: Uses the integration that AKS manages, and not the legacy one with client and server apps of your own.
  azureActiveDirectoryRoleBasedAccessControl.azureRbacEnabled:
    doc: Lets Azure role assignments grant access to Kubernetes objects.
  azureActiveDirectoryRoleBasedAccessControl.adminGroupObjectIds:
    doc: The object IDs of the groups whose members administer the cluster.
    <<: &uuid
      pattern: '^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$'
      patternNote: a UUID
      rule: aks/aad-uuid
      for: *passed-on
  azureActiveDirectoryRoleBasedAccessControl.tenantId:
    doc: The tenant that users sign in to.
    defaultNote: the subscription's tenant
    <<: *uuid
    unset: ['']
  azureActiveDirectoryRoleBasedAccessControl.clientAppId:
    doc: The client app of the legacy integration.
    <<: *uuid
    unset: ['']
  azureActiveDirectoryRoleBasedAccessControl.serverAppId:
    doc: The server app of the legacy integration.
    <<: *uuid
    unset: ['']
  azureActiveDirectoryRoleBasedAccessControl.serverAppSecret:
    concept: serverAppSecret
    doc: The secret of the legacy integration's server app.
    sensitive: true
  azureActiveDirectoryRoleBasedAccessControl.serverAppSecretSecretRef:
    concept: serverAppSecret
    doc: The key of a Kubernetes Secret that holds the secret of the legacy integration's server app.

  linuxProfile:
    doc: The account for SSH on Linux nodes.
  linuxProfile.adminUsername:
    doc: The name of the account on Linux nodes.
  linuxProfile.sshKey:
    doc: The public key that may sign in to that account.
  windowsProfile:
    doc: The administrator account and licence of Windows nodes.
  windowsProfile.adminUsername:
    doc: The name of the administrator on Windows nodes.
  windowsProfile.adminPassword:
    doc: The password of the administrator on Windows nodes.
    sensitive: true
  windowsProfile.adminPasswordSecretRef:
    doc: The key of a Kubernetes Secret that holds the administrator's password.
  windowsProfile.license:
    doc: '`Windows_Server` runs the nodes on licences that you already own.'
    enum: [Windows_Server]
    for:
      <<: *choice
      azure-native-cluster: { enum: [Windows_Server, None] }
  windowsProfile.gmsa:
    doc: Lets Windows pods act as group managed service accounts of an Active Directory domain.
  windowsProfile.gmsa.dnsServer:
    concept: gmsaServer
    doc: The DNS server that knows the domain. Leave it empty if the virtual network's does.
    requires: '`rootDomain`.'
  windowsProfile.gmsa.rootDomain:
    concept: gmsaDomain
    doc: The name of the domain. Leave it empty if the virtual network's DNS server knows it.
    requires: '`dnsServer`.'
